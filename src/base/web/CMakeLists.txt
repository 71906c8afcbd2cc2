# What every program for the web is linked with.
set(options -pthread -Wno-pthreads-mem-growth -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB
  -sTOTAL_STACK=8MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB -sWASM_BIGINT -sEXIT_RUNTIME -sTEXTDECODER=0
  -lnodefs.js -lnoderawfs.js)

include(GNUInstallDirs)
set(installed ${CMAKE_INSTALL_DATADIR}/southpaw)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(folder $<BUILD_INTERFACE:${here}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${installed}>)
foreach(library southpaw southpaw_core)
  target_link_options(${library} INTERFACE
    ${options} --pre-js=${folder}/start.js --js-library=${folder}/system.js)
  set_property(TARGET ${library} APPEND PROPERTY INTERFACE_LINK_DEPENDS
    $<BUILD_INTERFACE:${here}/start.js> $<BUILD_INTERFACE:${here}/system.js>)
endforeach()

if(SOUTHPAW_INSTALL)
  install(FILES start.js system.js DESTINATION ${installed})
endif()
