/* What Japanese keyboards and word processors make of the characters that records are written in.
 */
#ifndef OUTFLANK_FORMATS_TYPING_H
#define OUTFLANK_FORMATS_TYPING_H

/* Rewrites full-width letters and typographic signs as ASCII, in place, up to any comment. */
void fold_typing(char *text);

#endif
