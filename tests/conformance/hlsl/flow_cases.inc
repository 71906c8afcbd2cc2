// Functions that are both C and HLSL, so that the C compiler says what each must return.
// x and y are below 256, and differ between lanes. n is 3, and uniform.

static uint nested_branches(uint x, uint y, uint n)
{
    uint sum = y;
    if (x > 100u) {
        sum += x / (y + 1u);
        if (y % 3u == 0u) {
            sum += y / (x - 99u);
        } else if (n == 3u) {
            sum *= x % (y + 2u);
        }
    } else if (n > 3u) {
        sum = x / (y + 5u);
    } else {
        sum += 1000u / (x + n);
    }
    return sum;
}

static uint uniform_loops(uint x, uint y, uint n)
{
    for (uint i = 0u; i < n; i++) {
        for (uint j = i; j <= n; j++) {
            if (j == 2u) {
                continue;
            }
            x = x * 3u + y + j;
        }
        if (i * n == 3u) {
            break;
        }
        y += x;
    }
    return x ^ y;
}

static uint collatz(uint x, uint y, uint n)
{
    uint steps = 0u;
    while (x > 1u) {
        x = x % 2u == 0u ? x / 2u : x * n + 1u;
        steps++;
    }
    return steps * 256u + y;
}

static uint swapped_in_loops(uint x, uint y, uint n)
{
    uint turns = x % 5u;
    uint old = n;
    do {
        old = x;
        x = y;
        y = old;
    } while (turns-- > 0u);
    for (uint i = 0u; i < n; i++) {
        uint first = x;
        x = y;
        y = first;
    }
    return x + y * 256u + old * 65536u;
}

static uint breaks_and_continues(uint x, uint y, uint n)
{
    uint sum = 0u;
    uint i = 0u;
    for (; i < 4u * n; i++) {
        if (((x >> i) & 1u) == 1u) {
            continue;
        }
        for (uint j = 0u; j < y % 7u; j++) {
            if (j + i == x % 11u) {
                break;
            }
            sum += i * j + 1u;
        }
        if (sum > y) {
            break;
        }
    }
    return sum * 16u + i;
}

static uint early_returns(uint x, uint y, uint n)
{
    if (x < 20u) {
        return 1u;
    }
    for (uint i = 2u; i < 12u; i++) {
        for (uint j = 0u; j < n; j++) {
            if ((x + j) % i == 0u && y % i == j) {
                return 100u * i + j;
            }
        }
    }
    return y;
}

static uint switches(uint x, uint y, uint n)
{
    for (uint i = 0u; i < n; i++) {
        switch ((x + i) % 7u) {
        case 0u:
        case 5u:
            y += 100u;
            break;
        case 1u:
            break;
        case 2u:
            if (y > 200u) {
                return y;
            }
            break;
        default:
            y *= 2u;
            break;
        }
        switch (i) {
        case 1u:
            y += x / (y + 1u);
            break;
        default:
            y++;
            break;
        }
    }
    return y;
}

static uint loop_in_branch(uint x, uint y, uint n)
{
    uint count = 7u;
    if (x % 4u == 1u) {
        for (count = 0u; count < n; count++) {
            y = y * 5u + count;
        }
    }
    return y + count;
}

static uint insertion_sort(uint x, uint y, uint n)
{
    uint digits[5] = {x % 16u, x / 16u, n, y % 16u, y / 16u};
    for (uint i = 1u; i < n + 2u; i++) {
        uint moved = digits[i];
        uint j = i;
        for (; j > 0u; j--) {
            if (digits[j - 1u] <= moved) {
                break;
            }
            digits[j] = digits[j - 1u];
        }
        digits[j] = moved;
    }
    return (((digits[0] * 16u + digits[1]) * 16u + digits[2]) * 16u + digits[3]) * 16u + digits[4];
}

// The CPU back end keeps the arrays of the next functions in memory.
static uint large_stack(uint x, uint y, uint n)
{
    uint stack[48];
    uint depth = 1u;
    uint sum = 0u;
    stack[0] = x + n;
    while (depth > 0u) {
        depth--;
        uint top = stack[depth];
        sum = sum * 3u + top;
        if (top % 7u == y % 7u) {
            continue;
        }
        if (top > 3u) {
            stack[depth] = top / 2u;
            stack[depth + 1u] = top / 5u;
            depth += 2u;
        } else if (top == 0u) {
            return sum + stack[0];
        }
    }
    return sum;
}

static uint count_digits(uint x, uint n)
{
    uint counts[40];
    for (uint i = 0u; i < 37u + n; i++) {
        counts[i] = i;
    }
    for (uint rest = x * 977u; rest > 0u; rest /= 7u) {
        counts[rest % 40u] += rest;
    }
    if (x % 2u == 0u) {
        counts[n] += x;
        counts[39] = 5u;
    }
    return counts[x % 40u] + counts[3] * 7u + counts[n + 36u];
}

// One array outlives two others.
static uint large_arrays(uint x, uint y, uint n)
{
    uint kept[64];
    for (uint i = 0u; i < 61u + n; i++) {
        kept[i] = x ^ i;
    }
    kept[y % 64u] = count_digits(x, n);
    if (y > 90u) {
        kept[x % 64u] += count_digits(y, n);
    }
    return kept[y % 64u] * 3u + kept[x % 64u] + kept[(x + y) % 64u];
}

// More than the CPU back end nests within each other.
#define MAYBE_RETURN(k) if (x == 6u * (k)) { return y + (k); } y += n;
#define FIVE_RETURNS(k) \
    MAYBE_RETURN(k) MAYBE_RETURN(k + 1u) MAYBE_RETURN(k + 2u) MAYBE_RETURN(k + 3u) \
    MAYBE_RETURN(k + 4u)

static uint many_returns(uint x, uint y, uint n)
{
    FIVE_RETURNS(0u) FIVE_RETURNS(5u) FIVE_RETURNS(10u) FIVE_RETURNS(15u)
    FIVE_RETURNS(20u) FIVE_RETURNS(25u) FIVE_RETURNS(30u) FIVE_RETURNS(35u)
    for (uint i = 0u; i < x % 4u; i++) {
        y = y * 3u + i;
    }
    return y;
}

#define FLOW_CASES \
    CASE(nested_branches) CASE(uniform_loops) CASE(collatz) CASE(swapped_in_loops) \
    CASE(breaks_and_continues) CASE(early_returns) CASE(switches) CASE(loop_in_branch) \
    CASE(insertion_sort) CASE(large_stack) CASE(large_arrays) CASE(many_returns)
