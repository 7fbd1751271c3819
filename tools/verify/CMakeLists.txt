# The checker of certificates. Its proofs rest on nothing outside this folder.
# tools/package adds these objects to the libraries that users link.
file(GLOB verify_sources CONFIGURE_DEPENDS *.c)
add_library(outflank_verify_objects OBJECT ${verify_sources})
target_include_directories(outflank_verify_objects PRIVATE ..)
target_link_libraries(outflank_verify_objects PRIVATE outflank_internal Threads::Threads)

add_library(outflank_verify STATIC $<TARGET_OBJECTS:outflank_verify_objects>)
target_link_libraries(outflank_verify PUBLIC outflank PRIVATE Threads::Threads)
