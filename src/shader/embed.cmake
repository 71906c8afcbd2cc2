# A script that writes OUTPUT, a C file that holds each file of FOLDER as text.
file(GLOB paths ${FOLDER}/*.hlsli)
set(arrays "")
set(rows "")
foreach(path ${paths})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes} 0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"shader/front/preprocess/files.h\"\n\n${arrays}\n"
                     "const sp_shader_include sp_built_in_includes[] = {\n${rows}    {0},\n};\n")
