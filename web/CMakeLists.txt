# The site: a front page for the examples, and the playground, beside the examples' pages in bin/.
set(site ${PROJECT_BINARY_DIR}/bin)

# --- The playground ---

# The objects are optimized already, and doing so again takes several times as long.
string(APPEND CMAKE_EXE_LINKER_FLAGS_RELEASE " -O1")

set(shade ${PROJECT_SOURCE_DIR}/tools/southpaw)
add_executable(playground playground/engine.c
  ${shade}/shade_capture.c ${shade}/shade_constants.c ${shade}/shade_effect.c)
sp_configure_target(playground)
sp_use_options(playground)
target_include_directories(playground PRIVATE ${shade})
target_link_libraries(playground PRIVATE southpaw)
southpaw_add_shaders(playground ${shade}/shade.hlsl)

set(exports create compile set_moment draw inspect)
list(TRANSFORM exports PREPEND _playground_)
list(JOIN exports , exports)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/playground/imports.js)
target_link_options(playground PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=createEngine
  -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=FS --js-library=${imports})
set_target_properties(playground PROPERTIES
  OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${site}/playground LINK_DEPENDS ${imports})

set(files dom.js drafts.js editor.js main.js panels.js player.js playground.css runner.js worker.js
  samples/mosaic.hlsl samples/rings.hlsl samples/spheres.hlsl samples/tunnel.hlsl)
list(TRANSFORM files PREPEND playground/)
foreach(file ${files} playground.html icon.svg site.css)
  configure_file(${file} ${site}/${file} COPYONLY)
endforeach()

# --- The front page ---

set(cards "")

# A card for an example, if it is built. The texts are HTML.
function(add_card name title summary controls)
  configure_file(${PROJECT_SOURCE_DIR}/docs/pictures/${name}.png ${site}/pictures/${name}.png COPYONLY)
  if(TARGET ${name})
    set(cards "${cards}
      <li><a href=\"${name}.html\">
        <img src=\"pictures/${name}.png\" alt=\"\" loading=\"lazy\">
        <h3>${title}</h3>
        <p>${summary}</p>
        <p class=\"controls\">${controls}</p>
      </a></li>" PARENT_SCOPE)
  endif()
endfunction()

add_card(sokoban Sokoban "Push every crate onto a red ring." "Arrows move, and Z undoes.")
add_card(valley Valley "Carry the flame to three beacons." "WASD and the mouse. It needs a fast processor.")
add_card(room Room "Three cameras in a lit room." "WASD and the mouse. 1 to 4 choose the camera.")
add_card(hello Hello "A lit, textured box, in 25 lines." "Drag to orbit, and scroll to zoom.")
add_card(foxes Foxes "Skins and blended clips." "1, 2 and 3 rest, walk and run.")
add_card(tiles Tiles "A tile map with parallax." "The arrows steer the bird.")
add_card(sprites Sprites "Layers, an atlas and text." "1 to 3 choose the scene.")
add_card(pyramid Pyramid "The pipeline, stage by stage." "Drag to orbit. The keys are on screen.")
add_card(particles Particles "30,000 sparks, in compute shaders." "Drag to orbit.")
add_card(terrain Terrain "A tessellated island." "Drag and scroll. L shows the triangles.")
add_card(glass Glass "Order-independent transparency." "Drag to orbit.")
add_card(deferred Deferred "256 lights, in tiles." "Drag to orbit. T counts each tile’s lights.")
add_card(shapes Shapes "The device, with its own shader." "Drag to turn them.")
add_card(tuner Tuner "A scene tuned through Dear ImGui." "Drag the sliders, or the view.")
configure_file(index.html.in ${site}/index.html @ONLY)
