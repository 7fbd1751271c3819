# The checker of certificates. Its proofs rest on the library's reference rules alone.
# tools/package adds these objects to the libraries that users link.
add_library(outflank_verify_objects OBJECT certificate.c leaves.c verifier.c words.c)
target_include_directories(outflank_verify_objects PRIVATE ..)
target_link_libraries(outflank_verify_objects PRIVATE outflank_internal Threads::Threads)

add_library(outflank_verify STATIC $<TARGET_OBJECTS:outflank_verify_objects>)
target_link_libraries(outflank_verify PUBLIC outflank PRIVATE Threads::Threads)
