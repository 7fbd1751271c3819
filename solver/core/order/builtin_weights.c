/* Links in the weights file. As an initialiser it would take minutes to compile. systems.cmake
 * gives the assembler's words for the target. */
#include "order/weights.h"

__asm__(WEIGHTS_ENTER "\n" WEIGHTS_EXPORT " " WEIGHTS_SYMBOL "\n.balign 64\n" WEIGHTS_SYMBOL
                      ":\n.incbin \"" WEIGHTS_FILE "\"\n" WEIGHTS_LEAVE);
