# southpaw_add_shaders() rebuilds a shader when, and only when, a file that it reads has changed.
find_program(ninja ninja)
find_program(make make)
if((GENERATOR STREQUAL "Ninja" AND NOT ninja) OR (GENERATOR MATCHES "Makefiles" AND NOT make))
  message("${GENERATOR} is not installed")
  return()
endif()

set(source "${FOLDER}/café source")
set(binary "${FOLDER}/café build")
set(count "${source}/more includes/count.hlsli")
set(inner "${source}/more includes/inner é.hlsli")
file(REMOVE_RECURSE "${FOLDER}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/project/" DESTINATION "${source}")

macro(build)
  execute_process(COMMAND ${CMAKE_COMMAND} --build "${binary}"
    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
endmacro()

function(expect_size size)
  build()
  execute_process(COMMAND "${binary}/sizes" OUTPUT_VARIABLE printed)
  if(status OR NOT printed STREQUAL "${size} ${size}")
    message(FATAL_ERROR "Expected ${size} twice, and got '${printed}' after:\n${log}")
  endif()
endfunction()

function(expect_no_work)
  build()
  if(status OR log MATCHES "Compiling shaders|Building C")
    message(FATAL_ERROR "Nothing had changed, but:\n${log}")
  endif()
endfunction()

file(WRITE "${count}" "#include \"inner é.hlsli\"\n")
file(WRITE "${inner}" "#define COUNT 1\n")
execute_process(COMMAND ${CMAKE_COMMAND} -G "${GENERATOR}" -S "${source}" -B "${binary}"
  "-DSOUTHPAW=${SOUTHPAW}" "-DSOUTHPAW_SHADERC=${SHADERC}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
expect_size(48)
expect_no_work()

file(WRITE "${inner}" "#define COUNT 2\n")
expect_size(64)
expect_no_work()

file(WRITE "${inner}" "\n#error broken\n")
foreach(attempt 1 2)
  build()
  if(NOT status OR NOT log MATCHES "inner é.hlsli:2:2: ")
    message(FATAL_ERROR "Attempt ${attempt} should have failed in the included file:\n${log}")
  endif()
endforeach()

file(REMOVE "${inner}")
file(WRITE "${count}" "#define COUNT 3\n")
expect_size(80)
# CMake's Makefiles never forget a deleted dependency, and so keep rebuilding.
if(GENERATOR STREQUAL "Ninja")
  expect_no_work()
endif()
