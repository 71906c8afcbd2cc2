# Writes the code blocks of Markdown pages as files in the folder `out`.
#
# A C block becomes PAGE-LINE.c. An HLSL block whose first line is a comment that begins with a
# file's name, as in "// glow.hlsl", becomes that file, so that C blocks can include its header.

language && /^ *```$/ {
    if (language == "c") {
        page = FILENAME
        gsub(/^.*\/|\.md$/, "", page)
        file = out "/" page "-" first ".c"
        if (code !~ /int main\(/) {
            print "#include <southpaw/southpaw.h>" > file
        }
        printf "#line %d \"%s\"\n%s", first, FILENAME, code > file
    } else if (match(code, /^\/\/ [A-Za-z0-9_]+\.(hlsli?|fx)/)) {
        printf "%s", code > (out "/" substr(code, 4, RLENGTH - 3))
    }
    language = ""
    next
}

language { code = code $0 "\n" }

/^ *```(c|hlsl)$/ {
    language = substr($1, 4)
    first = FNR + 1
    code = ""
}
