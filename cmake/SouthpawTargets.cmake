# Compiler settings shared by Southpaw's own targets.

# Gives a target C11, strict warnings and reproducible floating point.
function(sp_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  endif()
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
      -Wundef -Wno-missing-field-initializers $<$<BOOL:${SOUTHPAW_WERROR}>:-Werror>
      -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# As above, for a target whose objects go into a Southpaw library.
function(sp_configure_library target)
  sp_configure_target(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${southpaw_SOURCE_DIR}/include>
    PRIVATE ${southpaw_SOURCE_DIR}/src)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE SP_BUILDING_SHARED)
  endif()
endfunction()
