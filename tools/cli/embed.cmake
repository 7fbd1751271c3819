# Files of the project, named from its root, are compiled into a target as the terminated
# `const unsigned char NAME[]`.

function(outflank_read file variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  file(READ ${PROJECT_SOURCE_DIR}/${file} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(outflank_embed_text target name text)
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${hex}")
  file(CONFIGURE OUTPUT ${name}.c CONTENT "const unsigned char ${name}[] = {\n${bytes}0};\n")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

function(outflank_embed target name file)
  outflank_read(${file} text)
  outflank_embed_text(${target} ${name} "${text}")
endfunction()

# Joins the files that follow into one page. The HTML says where @page_css@ and @page_js@ go. The
# modules are given in the order of their imports, and become one.
function(outflank_embed_page target name)
  foreach(file IN LISTS ARGN)
    outflank_read(${file} text)
    string(REGEX REPLACE ".*\\." "" kind ${file})
    string(APPEND page_${kind} "${text}")
  endforeach()
  string(REGEX REPLACE "\nimport {[^}]*} from [^\n]*" "" page_js "${page_js}")
  string(CONFIGURE "${page_html}" page @ONLY)
  outflank_embed_text(${target} ${name} "${page}")
endfunction()
