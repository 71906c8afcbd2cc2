// The statements of an OBJ file, as in appendix B1 of Wavefront's Advanced Visualizer manual.
#include "model/obj/file.h"

#include "base/memory.h"
#include "base/path.h"

#include <limits.h>
#include <string.h>

// Each of these is worth one warning in a file.
typedef enum flaw {
    UNKNOWN_STATEMENT = 1,
    BAD_UV = 2,
    BAD_NORMAL = 4,
    FEW_CORNERS = 8,
    LOOSE_NUMBER = 16,
} flaw;

typedef struct parser {
    sp_obj_file *file;
    sp_obj_lexer lexer;
    sp_obj_names node_names;
    sp_welder styles; // Numbered as the parts are.
    const char *group;
    int node; // This and the next are SP_NONE until the file names one.
    int material;
    int smoothing;
    unsigned flaws;
    // A face may come before its vertices, so the greatest index is checked at the end.
    int greatest_position;
    size_t greatest_line;
} parser;

static void warn_once(parser *parse, flaw kind, const char *message)
{
    if (!(parse->flaws & kind)) {
        parse->flaws |= kind;
        sp_model_warn(parse->file->library.source, "line %zu: %s", parse->lexer.line, message);
    }
}

// --- Vertices ---

static int take_numbers(parser *parse, float *numbers, int most)
{
    int count = sp_obj_take_numbers(&parse->lexer, numbers, most);
    while (count < most && sp_obj_take_loose_number(&parse->lexer, &numbers[count])) {
        warn_once(parse, LOOSE_NUMBER, "what follows a number in the same word is left out");
        count += 1 + sp_obj_take_numbers(&parse->lexer, numbers + count + 1, most - count - 1);
    }
    return count;
}

// Zero stands for no colour, until the scale of the others is known.
static bool add_color(sp_obj_file *file, const float *numbers)
{
    while (file->colors.count < file->positions.count) {
        if (!SP_OBJ_APPEND(file->colors, (sp_color){0})) {
            return false;
        }
    }
    return SP_OBJ_APPEND(file->colors, sp_rgb(numbers[0], numbers[1], numbers[2]));
}

// v x y z [w | r g b [a]]
static bool read_position(parser *parse)
{
    float numbers[7] = {0, 0, 0, 1};
    int count = take_numbers(parse, numbers, 7);
    float weight = count == 4 && numbers[3] != 0 ? numbers[3] : 1;
    sp_vec3 position = {numbers[0] / weight, numbers[1] / weight, -numbers[2] / weight};
    if (count < 3 || count == 5 || sp_obj_take_word(&parse->lexer).length ||
        !isfinite(position.x) || !isfinite(position.y) || !isfinite(position.z)) {
        return sp_fail(
            "line %zu: a vertex needs a finite position of 3 numbers, or 6 with a colour",
            parse->lexer.line);
    }
    return (count < 6 || add_color(parse->file, numbers + 3)) &&
           SP_OBJ_APPEND(parse->file->positions, position);
}

// vt u [v [w]]
static bool read_uv(parser *parse)
{
    float numbers[2] = {0};
    int count = take_numbers(parse, numbers, 2);
    if (count == 0 || (count == 1 && sp_obj_take_word(&parse->lexer).length)) {
        warn_once(parse, BAD_UV, "a texture coordinate that is not a finite number is taken as 0");
    }
    return SP_OBJ_APPEND(parse->file->uvs, ((sp_vec2){numbers[0], 1 - numbers[1]}));
}

// vn x y z
static bool read_normal(parser *parse)
{
    float numbers[3];
    sp_vec3 normal = {0};
    if (take_numbers(parse, numbers, 3) == 3) {
        normal = (sp_vec3){numbers[0], numbers[1], -numbers[2]};
    } else {
        warn_once(parse, BAD_NORMAL, "a normal that is not 3 finite numbers is worked out instead");
    }
    return SP_OBJ_APPEND(parse->file->normals, normal);
}

// --- Nodes ---

// Makes a node the current one: an earlier one of this name if `reopens`, or else a new one.
static bool open_node(parser *parse, sp_obj_word name, int parent, bool reopens)
{
    sp_obj_file *file = parse->file;
    sp_obj_name *known = sp_obj_find_name(&parse->node_names, name, file->library.arena);
    if (!known) {
        return false;
    }
    if (reopens && known->value != SP_NONE) {
        parse->node = known->value;
        return true;
    }
    parse->node = (int)file->nodes.count;
    known->value = known->value == SP_NONE ? parse->node : known->value;
    return SP_OBJ_APPEND(file->nodes, ((sp_obj_node){known->text, parent}));
}

// o name
//
// Many readers end the name at a space, so programs may know the object by its first word.
static bool read_object(parser *parse)
{
    sp_obj_word name = sp_obj_take_name(&parse->lexer);
    sp_obj_word first = {name.start, name.length ? strcspn(name.start, " \t") : 0};
    return !name.length ||
           (open_node(parse, first, 0, true) &&
            (first.length >= name.length || open_node(parse, name, parse->node, true)));
}

// g name...
static bool read_group(parser *parse)
{
    sp_obj_word name = sp_obj_take_name(&parse->lexer);
    if (strncmp(parse->group, name.start, name.length) == 0 && !parse->group[name.length]) {
        return true;
    }
    if (!open_node(parse, name, 0, false)) {
        return false;
    }
    parse->group = parse->file->nodes.items[parse->node].name;
    return true;
}

// --- Elements ---

// A whole number that stops growing at INT_MAX. It is 0 if there are no digits.
static int take_integer(const char **text)
{
    bool is_negative = **text == '-';
    int64_t value = 0;
    for (*text += is_negative || **text == '+'; **text >= '0' && **text <= '9'; ++*text) {
        value = value * 10 + (**text - '0');
        value = value < INT_MAX ? value : INT_MAX;
    }
    return (int)(is_negative ? -value : value);
}

// A negative index counts back from the last item so far. One that is too far is made too great.
static int resolve(int written, size_t count)
{
    int64_t index = written < 0 ? (int64_t)count + written : written - 1;
    return written < 0 && index < 0 ? INT_MAX : (int)index;
}

// v[/[vt][/[vn]]]
static bool read_corner(parser *parse, sp_obj_word word)
{
    sp_obj_file *file = parse->file;
    const char *text = word.start;
    int written[3] = {take_integer(&text)};
    for (int i = 1; i < 3 && *text == '/'; i++) {
        text++;
        written[i] = take_integer(&text);
    }
    if (text != word.start + word.length || !written[0]) {
        return sp_fail("line %zu: \"%.*s\" is not a vertex's number, such as 1 or 1/2/3",
                       parse->lexer.line, SP_OBJ_SHOW(word));
    }
    // Some exporters write v/vn where there are no texture coordinates.
    bool skips_uv = !file->uvs.count && file->normals.count && !written[2];
    sp_obj_corner corner = {
        resolve(written[0], file->positions.count),
        resolve(skips_uv ? 0 : written[1], file->uvs.count),
        resolve(written[skips_uv ? 1 : 2], file->normals.count),
    };
    if (corner.position > parse->greatest_position) {
        parse->greatest_position = corner.position;
        parse->greatest_line = parse->lexer.line;
    }
    if (file->corners.count == SP_MAX_GEOMETRY_INDICES) {
        return sp_fail("its faces are beyond the limit of %d corners", SP_MAX_GEOMETRY_INDICES);
    }
    return SP_OBJ_APPEND(file->corners, corner);
}

// Some exporters define one material, and never say to use it.
static int current_material(const parser *parse)
{
    const sp_mtl_library *library = &parse->file->library;
    return parse->material == SP_NONE && library->has_definitions ? library->last_defined
                                                                  : parse->material;
}

static bool add_element(parser *parse, sp_obj_element element, sp_topology topology)
{
    static const char UNNAMED[] = "defaultobject";
    sp_obj_file *file = parse->file;
    if (parse->node == SP_NONE &&
        !open_node(parse, (sp_obj_word){UNNAMED, sizeof UNNAMED - 1}, 0, false)) {
        return false;
    }
    sp_obj_style style = {parse->node, current_material(parse), topology};
    int index = (int)file->elements.count;
    uint32_t number;
    if (!sp_weld(&parse->styles, &style, &number)) {
        return false;
    }
    element.part = (int)number;
    if (number < file->parts.count) {
        sp_obj_part *part = &file->parts.items[number];
        file->elements.items[part->last_element].next = index;
        part->last_element = index;
    } else if (!SP_OBJ_APPEND(file->parts, ((sp_obj_part){style, index, index}))) {
        return false;
    }
    return SP_OBJ_APPEND(file->elements, element);
}

static bool read_element(parser *parse, sp_topology topology, int fewest_corners)
{
    sp_obj_element element = {
        .first_corner = (int)parse->file->corners.count,
        .smoothing = parse->smoothing,
        .next = SP_NONE,
    };
    for (sp_obj_word word; (word = sp_obj_take_word(&parse->lexer)).length;) {
        if (!read_corner(parse, word)) {
            return false;
        }
        element.corner_count++;
    }
    if (element.corner_count < fewest_corners) {
        warn_once(parse, FEW_CORNERS, "a face or line with too few corners is left out");
        return true;
    }
    return add_element(parse, element, topology);
}

static bool read_face(parser *parse)
{
    return read_element(parse, SP_TOPOLOGY_TRIANGLES, 3);
}

static bool read_lines(parser *parse)
{
    return read_element(parse, SP_TOPOLOGY_LINES, 2);
}

static bool read_points(parser *parse)
{
    return read_element(parse, SP_TOPOLOGY_POINTS, 1);
}

// --- State ---

// s number | on | off
static bool read_smoothing(parser *parse)
{
    sp_obj_word word = sp_obj_take_word(&parse->lexer);
    int group = sp_obj_word_is(word, "on") ? 1 : take_integer(&word.start);
    // 3ds Max writes a mask of 32 groups, which may come out negative.
    parse->smoothing = group == SP_OBJ_CREASED ? INT_MIN : group;
    return true;
}

static bool read_material(parser *parse)
{
    sp_obj_word name = sp_obj_take_name(&parse->lexer);
    return sp_mtl_find(&parse->file->library, name, &parse->material);
}

static bool read_libraries(parser *parse)
{
    return sp_mtl_read(&parse->file->library, &parse->lexer);
}

// --- Files ---

static bool read_statement(parser *parse, sp_obj_word keyword)
{
    static const struct {
        const char *keyword;
        bool (*read)(parser *parse);
    } STATEMENTS[] = {
        {"v", read_position}, {"f", read_face},      {"vt", read_uv},
        {"vn", read_normal},  {"s", read_smoothing}, {"usemtl", read_material},
        {"g", read_group},    {"o", read_object},    {"l", read_lines},
        {"p", read_points},   {"fo", read_face},     {"mtllib", read_libraries},
    };
    // Hints for Wavefront's own programs, which change no shape. The last ends a DOS file.
    static const char *const IGNORED[] = {
        "mg", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "\x1a", NULL};
    for (size_t i = 0; i < SP_COUNT_OF(STATEMENTS); i++) {
        if (sp_obj_word_is(keyword, STATEMENTS[i].keyword)) {
            return STATEMENTS[i].read(parse);
        }
    }
    if (!(parse->flaws & UNKNOWN_STATEMENT) && !sp_obj_word_is_among(keyword, IGNORED)) {
        parse->flaws |= UNKNOWN_STATEMENT;
        sp_model_warn(parse->file->library.source,
                      "line %zu: \"%.*s\" is left out, as is any other unsupported statement",
                      parse->lexer.line, SP_OBJ_SHOW(keyword));
    }
    return true;
}

static bool check_indices(const parser *parse)
{
    const sp_obj_file *file = parse->file;
    if (parse->greatest_position >= (int)file->positions.count) {
        return sp_fail("line %zu: a vertex's number is out of range; the file has %zu vertices",
                       parse->greatest_line, file->positions.count);
    }
    bool lacks_uv = false;
    bool lacks_normal = false;
    for (size_t i = 0; i < file->corners.count; i++) {
        sp_obj_corner *corner = &file->corners.items[i];
        if (corner->uv >= (int)file->uvs.count) {
            corner->uv = SP_NONE;
            lacks_uv = true;
        }
        if (corner->normal >= (int)file->normals.count) {
            corner->normal = SP_NONE;
            lacks_normal = true;
        }
    }
    if (lacks_uv || lacks_normal) {
        sp_model_warn(file->library.source, "its faces name %s%s%s that it lacks",
                      lacks_uv ? "texture coordinates" : "",
                      lacks_uv && lacks_normal ? " and " : "", lacks_normal ? "normals" : "");
    }
    return true;
}

// Scanners write colours up to 255, and other programs up to 1. Both are in sRGB.
static void convert_colors(const sp_obj_file *file)
{
    sp_color *colors = file->colors.items;
    float most = 0;
    for (size_t i = 0; i < file->colors.count; i++) {
        most = fmaxf(fmaxf(most, colors[i].r), fmaxf(colors[i].g, colors[i].b));
    }
    float full = most > 2 ? 255 : 1;
    for (size_t i = 0; i < file->colors.count; i++) {
        sp_color color =
            sp_rgb(sp_clamp(colors[i].r / full, 0, 1), sp_clamp(colors[i].g / full, 0, 1),
                   sp_clamp(colors[i].b / full, 0, 1));
        colors[i] = colors[i].a ? sp_color_to_linear(color) : SP_WHITE;
    }
}

static bool add_root(sp_obj_file *file)
{
    const char *name = sp_path_name(file->library.source->path);
    sp_obj_node root = {sp_arena_copy(file->library.arena, name, strlen(name)), SP_NONE};
    return root.name && SP_OBJ_APPEND(file->nodes, root);
}

bool sp_obj_parse(sp_obj_file *file)
{
    const sp_model_source *source = file->library.source;
    parser parse = {
        .file = file,
        .styles.item_size = sizeof(sp_obj_style),
        .group = "",
        .node = SP_NONE,
        .material = SP_NONE,
        .smoothing = SP_OBJ_CREASED,
        .greatest_position = SP_NONE,
    };
    bool read = sp_obj_lexer_start(&parse.lexer, source->bytes, source->size) && add_root(file);
    for (sp_obj_word keyword; read && (keyword = sp_obj_next_statement(&parse.lexer)).length;) {
        read = read_statement(&parse, keyword);
    }
    read = sp_obj_lexer_finish(&parse.lexer) && read && check_indices(&parse);
    convert_colors(file);
    sp_obj_names_free(&parse.node_names);
    sp_welder_free(&parse.styles);
    return read;
}
