# The library as one module, with no JavaScript from Emscripten: outflank.js loads it.
file(GLOB wasm_sources CONFIGURE_DEPENDS *.c)
add_executable(outflank_wasm ${wasm_sources})
target_link_libraries(outflank_wasm PRIVATE outflank outflank_internal PkgConfig::JANSSON)
set_target_properties(outflank_wasm PROPERTIES OUTPUT_NAME outflank SUFFIX .wasm)
target_link_options(
  outflank_wasm PRIVATE --no-entry -msimd128 -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
  -sINITIAL_MEMORY=48MB -sTOTAL_STACK=4MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -sEXPORTED_FUNCTIONS=_malloc,_free,_answer_request,_weights_address)
