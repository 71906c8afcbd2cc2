# Lists what HLSL include files declare, one name a line, with the place of each member in its
# struct or cbuffer. The bodies of functions and the names of parameters are left out.
#
# So is what a file's opening comment lists after "Internal, and may change:": names, which may end
# in a star; or "all"; or "all but" and names. The name of a struct or cbuffer covers its members.

function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    return text
}

function is_listed(name,    count, names, i) {
    count = split(internal, names, /[ ,.]+/)
    for (i = 1; i <= count; i++) {
        sub(/\*$/, ".*", names[i])
        if (name ~ "^" names[i] "$") {
            return 1
        }
    }
    return 0
}

function is_internal(name,    listed) {
    listed = is_listed(name) || (depth && is_listed(owner))
    return internal ~ /^ all[ .]/ ? !listed : listed
}

# The name comes last, before any parameters, size, register, semantic or value.
function name_in(declaration) {
    sub(/ ?[[(:=].*/, "", declaration)
    sub(/.* /, "", declaration)
    return declaration
}

function show(kind, text, name) {
    if (kind == "include" || !is_internal(name)) {
        print "hlsl", file, kind, text
    }
}

# What a macro with parameters expands to is its body, and is left out like a function's.
function show_macro(text,    name) {
    name = text
    sub(/[ (].*/, "", name)
    if (index(text, name "(") == 1) {
        text = substr(text, 1, index(text, ")"))
    }
    show("macro", text, name)
}

function show_function(text,    open, count, parameters, i, rest) {
    open = index(text, "(")
    count = split(substr(text, open + 1), parameters, ", ")
    text = substr(text, 1, open)
    for (i = 1; i <= count; i++) {
        if (match(parameters[i], / [A-Za-z_][A-Za-z0-9_]*($|\)|\[| [:=])/)) {
            rest = substr(parameters[i], RSTART)
            sub(/^ [A-Za-z0-9_]+/, "", rest)
            parameters[i] = substr(parameters[i], 1, RSTART - 1) rest
        }
        text = text (i > 1 ? ", " : "") parameters[i]
    }
    show("function", (depth ? owner "::" : "") text, name_in(text))
}

# Takes the text that came before a brace or a semicolon.
function take(text, mark,    words, position) {
    if (body) {
        body += (mark == "{") - (mark == "}")
    } else if (mark == "{" && text ~ /^(struct|cbuffer) /) {
        split(text, words, " ")
        show(words[1], substr(text, length(words[1]) + 2), words[2])
        owner = words[2]
        place = 0
        depth++
    } else if (mark == "{") {
        show_function(text)
        body = 1
    } else if (mark == "}") {
        depth--
    } else if (text != "") {
        position = depth ? sprintf("%s %02d: ", owner, place++) : ""
        show(depth ? "member" : "variable", position text, name_in(text))
    }
}

FNR == 1 {
    file = FILENAME
    sub(/.*\//, "", file)
    internal = ""
}

internal != "" && internal !~ /\.$/ { internal = internal substr($0, 3) }
/^\/\/ Internal, and may change:/ { internal = substr($0, index($0, ":") + 1) }

{ sub(/\/\/.*/, "") }

/^#define / { show_macro(tidy(substr($0, 9))) }
/^#include / { show("include", $2) }
/^#/ || continued {
    continued = /\\$/
    next
}

{
    pending = pending " " $0
    while (match(pending, /[{};]/)) {
        statement = tidy(substr(pending, 1, RSTART - 1))
        ending = substr(pending, RSTART, 1)
        pending = substr(pending, RSTART + 1)
        take(statement, ending)
    }
}
