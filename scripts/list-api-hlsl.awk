# Lists what HLSL include files declare, one name a line, with the place of each member in its
# struct or cbuffer. The bodies of functions and the names of parameters are left out.

function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    return text
}

function show(kind, text) {
    print "hlsl", file, kind, text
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
    show("function", (depth ? owner "::" : "") text)
}

# Takes the text that came before a brace or a semicolon.
function take(text, mark,    words) {
    if (body) {
        body += (mark == "{") - (mark == "}")
    } else if (mark == "{" && text ~ /^(struct|cbuffer) /) {
        split(text, words, " ")
        show(words[1], substr(text, length(words[1]) + 2))
        owner = words[2]
        place = 0
        depth++
    } else if (mark == "{") {
        show_function(text)
        body = 1
    } else if (mark == "}") {
        depth--
    } else if (text != "") {
        show(depth ? "member" : "variable", (depth ? sprintf("%s %02d: ", owner, place++) : "") text)
    }
}

FNR == 1 {
    file = FILENAME
    sub(/.*\//, "", file)
}

{ sub(/\/\/.*/, "") }

/^#define / { show("macro", tidy(substr($0, 9))) }
/^#include / { show("include", $2) }
/^#/ { next }

{
    pending = pending " " $0
    while (match(pending, /[{};]/)) {
        statement = tidy(substr(pending, 1, RSTART - 1))
        ending = substr(pending, RSTART, 1)
        pending = substr(pending, RSTART + 1)
        take(statement, ending)
    }
}
