/* Room for the weights, where they are fetched after the code. All zero, they order moves badly. */
#include "order/weights.h"

_Alignas(Weights) unsigned char weights_room[sizeof(Weights)];
extern const Weights builtin_weights __attribute__((alias("weights_room")));
