#include "gen.h"
bool isSet(Slot &S) { return S.Ptr; }
