# Builds the examples of an earlier release, whose files are in RELEASE, against an installed
# Southpaw. It stands in for the top of that release's own build.
cmake_minimum_required(VERSION 3.21)
project(release C)

find_package(southpaw REQUIRED)
include(${RELEASE}/cmake/SouthpawTargets.cmake)
add_subdirectory(${RELEASE}/examples examples)

# The game is built as the project of its own that it is.
set_target_properties(sokoban PROPERTIES EXCLUDE_FROM_ALL ON)
