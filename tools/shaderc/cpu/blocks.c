#include "shaderc/cpu/blocks.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BLOCKS = 1 << 14
};

// A block while the order is worked out. These refer to each other by their place in the module.
typedef struct draft {
    sp_block block;
    uint32_t merge_label; // Of a loop.
    uint32_t visited_by;  // The block from which the depth-first search came.
    uint32_t next_target;
    uint32_t
        finish; // From 1 in post-order, so an edge leads forward if this falls. 0 if unreached.
    uint32_t size;
    uint32_t place;
    uint32_t next_child_place;
} draft;

typedef struct search {
    const sp_spirv *module;
    sp_blocks *found; // Until the end, `home` refers to drafts.
    draft *drafts;
    uint32_t draft_count;
    uint32_t *by_finish;
} search;

uint32_t sp_target_count(const sp_instruction *terminator)
{
    switch (terminator->op) {
    case SpvOpBranch:
        return 1;
    case SpvOpBranchConditional:
        return 2;
    case SpvOpSwitch:
        return terminator->operand_count < 2 ? 1 : terminator->operand_count / 2;
    default:
        return 0;
    }
}

uint32_t sp_target(const sp_instruction *terminator, uint32_t index)
{
    uint32_t stride = terminator->op == SpvOpSwitch ? 2 : 1;
    return sp_operand(terminator, (terminator->op != SpvOpBranch) + index * stride);
}

static bool terminates(const sp_instruction *instruction)
{
    SpvOp op = instruction->op;
    return sp_target_count(instruction) > 0 || op == SpvOpReturn || op == SpvOpKill ||
           op == SpvOpTerminateInvocation || op == SpvOpUnreachable;
}

static bool split_function(search *s)
{
    const sp_spirv *module = s->module;
    draft *open = NULL;
    for (size_t i = module->first_function; i < module->instruction_count; i++) {
        const sp_instruction *at = &module->instructions[i];
        if (at->op == SpvOpFunctionEnd && !open && s->draft_count > 0) {
            return true;
        }
        if (at->op == SpvOpLabel) {
            if (open) {
                break;
            }
            if (s->draft_count == MAX_BLOCKS) {
                return sp_fail("the shader has more than %d blocks", MAX_BLOCKS);
            }
            open = &s->drafts[s->draft_count++];
            *open = (draft){{at, .parent = SP_NO_BLOCK}, .visited_by = SP_NO_BLOCK, .size = 1};
        }
        if (open && at->id) {
            s->found->home[at->id] = s->draft_count - 1;
        }
        if (open && at->op == SpvOpLoopMerge) {
            open->block.is_loop = true;
            open->merge_label = sp_operand(at, 0);
        } else if (open && terminates(at)) {
            open->block.terminator = at;
            open = NULL;
        }
    }
    return sp_fail("malformed SPIR-V: there is no function whose blocks all end");
}

// A loop's merge block counts as its header's first target, so the search finishes it first, and
// it is placed after the loop. Later targets are visited first to keep the source's order.
static uint32_t nth_label(const draft *from, uint32_t index)
{
    uint32_t count = sp_target_count(from->block.terminator);
    if (from->block.is_loop && index-- == 0) {
        return from->merge_label;
    }
    return sp_target(from->block.terminator, count - 1 - index);
}

static uint32_t label_count(const draft *from)
{
    return sp_target_count(from->block.terminator) + from->block.is_loop;
}

static bool search_depth_first(search *s)
{
    uint32_t current = 0;
    while (current != SP_NO_BLOCK) {
        draft *from = &s->drafts[current];
        if (from->next_target == label_count(from)) {
            s->by_finish[s->found->count] = current;
            from->finish = ++s->found->count;
            current = from->visited_by;
            continue;
        }
        uint32_t label = nth_label(from, from->next_target++);
        uint32_t to = sp_home_of(s->found, label);
        if (to == SP_NO_BLOCK || to == 0 || s->drafts[to].block.label->id != label) {
            return sp_fail("malformed SPIR-V: a branch to %%%u, which it cannot go to", label);
        }
        if (s->drafts[to].visited_by == SP_NO_BLOCK) {
            s->drafts[to].visited_by = current;
            current = to;
        }
    }
    return true;
}

static uint32_t common_ancestor(const draft *drafts, uint32_t a, uint32_t b)
{
    while (a != b) {
        if (drafts[a].finish < drafts[b].finish) {
            a = drafts[a].block.parent;
        } else {
            b = drafts[b].block.parent;
        }
    }
    return a;
}

// Without backward edges, one pass in reverse post-order finds the dominators.
static bool find_parents(search *s)
{
    draft *drafts = s->drafts;
    if (drafts[0].block.is_loop) {
        return sp_fail("malformed SPIR-V: the function begins with a loop header");
    }
    for (uint32_t rank = s->found->count; rank-- > 0;) {
        uint32_t from = s->by_finish[rank];
        for (uint32_t i = 0; i < label_count(&drafts[from]); i++) {
            draft *to = &drafts[s->found->home[nth_label(&drafts[from], i)]];
            uint32_t source =
                drafts[from].block.is_loop && i == 0 ? drafts[from].block.parent : from;
            if (to->finish < drafts[from].finish) {
                bool first = to->block.parent == SP_NO_BLOCK;
                to->block.parent =
                    first ? source : common_ancestor(drafts, to->block.parent, source);
            }
        }
    }
    return true;
}

static void place_blocks(search *s)
{
    sp_blocks *found = s->found;
    for (uint32_t rank = 0; rank + 1 < found->count; rank++) {
        const draft *child = &s->drafts[s->by_finish[rank]];
        s->drafts[child->block.parent].size += child->size;
    }
    for (uint32_t rank = found->count; rank-- > 0;) {
        draft *child = &s->drafts[s->by_finish[rank]];
        if (child != s->drafts) {
            draft *parent = &s->drafts[child->block.parent];
            child->place = parent->next_child_place;
            parent->next_child_place += child->size;
            child->block.parent = parent->place;
        }
        child->next_child_place = child->place + 1;
        child->block.end = child->place + child->size;
        found->blocks[child->place] = child->block;
    }
    for (uint32_t id = 0; id < found->id_bound; id++) {
        if (found->home[id] != SP_NO_BLOCK) {
            const draft *home = &s->drafts[found->home[id]];
            found->home[id] = home->finish ? home->place : SP_NO_BLOCK;
        }
    }
}

bool sp_blocks_find(sp_blocks *found, const sp_spirv *module)
{
    size_t most = module->instruction_count < MAX_BLOCKS ? module->instruction_count : MAX_BLOCKS;
    *found = (sp_blocks){
        .blocks = sp_alloc(most, sizeof *found->blocks),
        .home = sp_alloc(module->id_bound, sizeof *found->home),
        .id_bound = module->id_bound,
    };
    search s = {module, found, sp_alloc(most, sizeof(draft)), 0, sp_alloc(most, sizeof(uint32_t))};
    bool ok = found->blocks && found->home && s.drafts && s.by_finish;
    if (ok) {
        memset(found->home, 0xff, module->id_bound * sizeof *found->home);
        ok = split_function(&s) && search_depth_first(&s) && find_parents(&s);
    }
    if (ok) {
        place_blocks(&s);
    }
    free(s.drafts);
    free(s.by_finish);
    return ok;
}

void sp_blocks_free(sp_blocks *found)
{
    free(found->blocks);
    free(found->home);
    *found = (sp_blocks){0};
}
