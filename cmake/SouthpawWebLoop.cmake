# The step of southpaw_add_web_page() before the link. It writes the linker's flags to `flags`.
#
# Asyncify rewrites each function that could be on the stack as sp_app_frame() is called. Unless it
# is told otherwise, that is every one that calls through a pointer, much of the rasterizer included.
# It can be told so when, as is usual, main() is the only caller among the program's `objects`.
cmake_minimum_required(VERSION 3.21)

set(callers "")
foreach(object IN LISTS objects)
  file(STRINGS "${object}" mention REGEX sp_app_frame LIMIT_COUNT 1)
  if(NOT mention STREQUAL "")
    execute_process(COMMAND "${objdump}" --disassemble --reloc "${object}"
      OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET)
    if(NOT status EQUAL 0)
      list(APPEND callers unknown)
    endif()
    string(REGEX MATCHALL "<[^<>\n]+>:\n|[ \t]sp_app_frame[+\n]" marks "${listing}")
    foreach(mark IN LISTS marks)
      if(mark MATCHES "^<(.+)>:")
        set(function "${CMAKE_MATCH_1}")
      else()
        list(APPEND callers "${function}")
      endif()
    endforeach()
  endif()
endforeach()

set(text "-sASYNCIFY -sASYNCIFY_STACK_SIZE=262144")
if(callers MATCHES "^((main|__original_main|__main_argc_argv);?)+$")
  string(APPEND text " -sASYNCIFY_IGNORE_INDIRECT")
endif()
file(WRITE "${flags}" "${text}\n")
