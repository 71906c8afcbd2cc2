# southpaw_add_web_page(TARGET [PAGE file.html] [TITLE text] [ASSETS file-or-folder...]
#                       [FONTS file...] [MAX_SCALE number] [QUERY_FLAGS])
#
# Under Emscripten, builds the program TARGET into a folder that a static host can serve. Elsewhere
# it does nothing. See docs/web.md.

cmake_policy(VERSION 3.21)

# The page's own files, in an installation or beside this file in the sources.
function(_southpaw_web_sources result)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web")
  if(NOT EXISTS "${folder}")
    get_filename_component(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/app/web" ABSOLUTE)
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Makes a list of paths absolute. Each must exist, or be the output of a custom command.
function(_southpaw_web_inputs target list)
  set(paths)
  foreach(path IN LISTS ${list})
    get_filename_component(path "${path}" ABSOLUTE)
    get_source_file_property(generated "${path}" GENERATED)
    if(NOT EXISTS "${path}" AND NOT generated)
      message(FATAL_ERROR "southpaw_add_web_page(${target}): there is no ${path}")
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${list} "${paths}" PARENT_SCOPE)
endfunction()

# Writes a script that runs SouthpawWebPage.cmake with the caller's variables of these names.
function(_southpaw_write_web_script path)
  set(text "")
  foreach(name ${ARGN})
    string(REGEX REPLACE "([\\\"$])" "\\\\\\1" value "${${name}}")
    string(APPEND text "set(${name} \"${value}\")\n")
  endforeach()
  file(WRITE "${path}"
    "${text}include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SouthpawWebPage.cmake]==])\n")
endfunction()

# Lets a program keep its own loop, though a page must get control back between frames.
function(_southpaw_keep_loop target)
  find_program(SOUTHPAW_OBJDUMP NAMES llvm-objdump-14 llvm-objdump
    HINTS "${EMSCRIPTEN_ROOT_PATH}/../bin" NO_CMAKE_FIND_ROOT_PATH)
  set(flags "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_loop.rsp")
  add_custom_command(TARGET ${target} PRE_LINK VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dobjects=$<TARGET_OBJECTS:${target}>" "-Dflags=${flags}"
            "-Dobjdump=${SOUTHPAW_OBJDUMP}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SouthpawWebLoop.cmake")
  target_link_options(${target} PRIVATE "@${flags}")
endfunction()

function(southpaw_add_web_page target)
  cmake_parse_arguments(PARSE_ARGV 1 arg QUERY_FLAGS "PAGE;TITLE;MAX_SCALE" "ASSETS;FONTS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "southpaw_add_web_page(${target}): unknown \"${arg_UNPARSED_ARGUMENTS}\"")
  endif()
  if(DEFINED arg_MAX_SCALE AND
     NOT (arg_MAX_SCALE MATCHES "^(0|[1-9][0-9]*)(\\.[0-9]+)?$" AND arg_MAX_SCALE GREATER_EQUAL 0.25))
    message(FATAL_ERROR "southpaw_add_web_page(${target}): MAX_SCALE must be a number from 0.25 up")
  endif()
  if(NOT EMSCRIPTEN)
    return()
  endif()

  get_target_property(programs ${target} RUNTIME_OUTPUT_DIRECTORY)
  if(NOT DEFINED arg_PAGE AND programs)
    set(arg_PAGE "${programs}/${target}.html")
  elseif(NOT DEFINED arg_PAGE)
    set(arg_PAGE ${target}-web/index.html)
  endif()
  if(NOT DEFINED arg_TITLE)
    set(arg_TITLE ${target})
  endif()
  if(arg_PAGE MATCHES "\\$<" OR NOT arg_PAGE MATCHES "\\.[hH][tT][mM][lL]?$")
    message(FATAL_ERROR "southpaw_add_web_page(${target}): PAGE must be the path of an .html file, "
                        "with no generator expression, not \"${arg_PAGE}\"")
  endif()
  get_filename_component(arg_PAGE "${arg_PAGE}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(folder "${arg_PAGE}" DIRECTORY)
  _southpaw_web_inputs(${target} arg_ASSETS)
  _southpaw_web_inputs(${target} arg_FONTS)
  _southpaw_web_sources(sources)

  # The expression keeps a generator from adding a folder for each configuration.
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>" SUFFIX .js)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${sources}/prelude.js")
  target_link_options(${target} PRIVATE -sFORCE_FILESYSTEM "--pre-js=${sources}/prelude.js")
  _southpaw_keep_loop(${target})

  set(script "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_page.cmake")
  set(records "${CMAKE_BINARY_DIR}/CMakeFiles/southpaw-web")
  set(default_fonts /usr/share/fonts/truetype/dejavu)
  _southpaw_write_web_script("${script}" arg_PAGE arg_TITLE arg_ASSETS arg_FONTS arg_MAX_SCALE
    arg_QUERY_FLAGS target sources records default_fonts)
  set(command "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE_BASE_NAME:${target}>" -P "${script}")
  add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command} VERBATIM)
  # It runs before every build too, so that a changed asset needs no link.
  add_custom_target(${target}_page COMMAND ${command} DEPENDS ${arg_ASSETS} ${arg_FONTS}
    COMMENT "Updating the page of ${target}" VERBATIM)
  add_dependencies(${target} ${target}_page)
endfunction()
