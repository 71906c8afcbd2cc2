find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(ASSIMP IMPORTED_TARGET GLOBAL assimp>=5.2)
endif()
if(NOT ASSIMP_FOUND)
  message(STATUS "assimp was not found, so models are left out")
  return()
endif()
find_package(cJSON REQUIRED CONFIG)
target_sources(southpaw PRIVATE
  claims.c geometry.c import.c materials.c model.c nodes.c normals.c obj.c paths.c
  textures.c weld.c)
target_link_libraries(southpaw PRIVATE PkgConfig::ASSIMP cjson)
