# Writes the commit of ${CHECKOUT} into commit.h, which is left untouched if it is the same.
set(commit "")
if(EXISTS ${CHECKOUT}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY ${CHECKOUT} OUTPUT_VARIABLE commit
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT commit.h CONTENT "#define COMMIT \"${commit}\"\n")
