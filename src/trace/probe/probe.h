/* The probe of opaquify-trace, for C and C++ under GCC and Clang, and for any LLVM from 10.
 *
 * It comes first in a source, so it includes nothing: a header would settle feature macros too early, and a file may
 * be built without LLVM's include path. It reaches the C library and LLVM's C API under names of its own instead.
 *
 * A fact is a file in OPAQUIFY_FACTS, named by its hash and written before LLVM sees the call. So threads and
 * processes need no lock, a crash loses nothing, and a fact that is seen again takes no room. */

#define OPAQUIFY_QUOTE(text) #text
#define OPAQUIFY_LABEL(prefix, name) OPAQUIFY_QUOTE(prefix) #name
#define OPAQUIFY_IS(name) __asm__(OPAQUIFY_LABEL(__USER_LABEL_PREFIX__, name)) __attribute__((visibility("default")))

struct LLVMOpaqueType;
struct LLVMOpaqueValue;
typedef struct LLVMOpaqueType *opaquify_type;
typedef struct LLVMOpaqueValue *opaquify_value;

int opaquify_access(const char *, int) OPAQUIFY_IS(access);
int opaquify_mkstemp(char *) OPAQUIFY_IS(mkstemp);
long opaquify_write(int, const void *, __SIZE_TYPE__) OPAQUIFY_IS(write);
int opaquify_close(int) OPAQUIFY_IS(close);
int opaquify_rename(const char *, const char *) OPAQUIFY_IS(rename);
int opaquify_snprintf(char *, __SIZE_TYPE__, const char *, ...) OPAQUIFY_IS(snprintf);
void opaquify_perror(const char *) OPAQUIFY_IS(perror);

opaquify_type opaquify_type_of(opaquify_value) OPAQUIFY_IS(LLVMTypeOf);
int opaquify_kind_of(opaquify_type) OPAQUIFY_IS(LLVMGetTypeKind);
unsigned opaquify_part_count(opaquify_type) OPAQUIFY_IS(LLVMGetNumContainedTypes);
void opaquify_parts(opaquify_type, opaquify_type *) OPAQUIFY_IS(LLVMGetSubtypes);
unsigned opaquify_width(opaquify_type) OPAQUIFY_IS(LLVMGetIntTypeWidth);
unsigned opaquify_array_length(opaquify_type) OPAQUIFY_IS(LLVMGetArrayLength);
unsigned opaquify_vector_length(opaquify_type) OPAQUIFY_IS(LLVMGetVectorSize);
unsigned opaquify_address_space(opaquify_type) OPAQUIFY_IS(LLVMGetPointerAddressSpace);
const char *opaquify_struct_name(opaquify_type) OPAQUIFY_IS(LLVMGetStructName);
int opaquify_is_literal(opaquify_type) OPAQUIFY_IS(LLVMIsLiteralStruct);
int opaquify_is_packed(opaquify_type) OPAQUIFY_IS(LLVMIsPackedStruct);
int opaquify_is_variadic(opaquify_type) OPAQUIFY_IS(LLVMIsFunctionVarArg);
char *opaquify_print(opaquify_type) OPAQUIFY_IS(LLVMPrintTypeToString);
void opaquify_dispose(char *) OPAQUIFY_IS(LLVMDisposeMessage);

/* LLVMTypeKind, whose values never change. */
enum {
  opaquify_integer = 8,
  opaquify_function = 9,
  opaquify_struct = 10,
  opaquify_array = 11,
  opaquify_pointer = 12,
  opaquify_vector = 13,
  opaquify_scalable_vector = 17
};

enum opaquify_family { opaquify_load, opaquify_call, opaquify_other };

/* Whether an operand has a partner, which the compiler may evaluate before it or after. */
enum opaquify_role {
  opaquify_first,
  opaquify_second,
  opaquify_alone,
  /* An #if decides: the operand has a partner if it is a type. */
  opaquify_first_if_type,
  /* A pointer that counts only if it knows its pointee. */
  opaquify_alone_if_typed
};

/* ---- Facts ---- */

/* The hash covers all that was added, and the characters as much as fits. */
struct opaquify_text {
  __UINT64_TYPE__ hash;
  unsigned length;
  char characters[1000];
};

static __inline__ void opaquify_add(struct opaquify_text *text, const char *from, const char *to) {
  for (; from != to && *from; from++) {
    text->hash = (text->hash ^ (unsigned char)*from) * 0x100000001b3ULL;
    if (text->length < sizeof text->characters) text->characters[text->length++] = *from;
  }
}

static __inline__ void opaquify_put(struct opaquify_text *text, const char *piece) { opaquify_add(text, piece, 0); }

static __inline__ void opaquify_put_number(struct opaquify_text *text, unsigned number) {
  char digit = (char)('0' + number % 10);
  if (number >= 10) opaquify_put_number(text, number / 10);
  opaquify_add(text, &digit, &digit + 1);
}

static __inline__ void opaquify_clear(struct opaquify_text *text) {
  text->hash = 0xcbf29ce484222325ULL;
  text->length = 0;
}

/* The hashes that this process has stored, or most of them: the rest cost a system call. */
__attribute__((weak)) __UINT64_TYPE__ opaquify_stored[1 << 14];

/* Stores "SITE KIND", and each text after a NUL. A text that was cut ends in its hash. */
static __inline__ void opaquify_store(unsigned site, char kind, const struct opaquify_text *texts, unsigned count) {
  __UINT64_TYPE__ hash = ((__UINT64_TYPE__)site << 8 | (unsigned char)kind) * 0x9e3779b97f4a7c15ULL;
  __UINT64_TYPE__ *slot;
  char path[sizeof OPAQUIFY_FACTS + 20], draft[] = OPAQUIFY_FACTS "/.XXXXXX", fact[2 * sizeof *texts + 80];
  unsigned i;
  int file, length;
  for (i = 0; i < count; i++) hash = (hash ^ texts[i].hash) * 0x9e3779b97f4a7c15ULL;
  slot = &opaquify_stored[hash >> 50];
  if (__atomic_load_n(slot, __ATOMIC_RELAXED) == hash) return;

  opaquify_snprintf(path, sizeof path, "%s/%llx", OPAQUIFY_FACTS, (unsigned long long)hash);
  if (opaquify_access(path, 0) != 0) {
    length = opaquify_snprintf(fact, 20, "%u %c", site, kind);
    for (i = 0; i < count; i++) {
      fact[length++] = 0;
      __builtin_memcpy(fact + length, texts[i].characters, texts[i].length);
      length += (int)texts[i].length;
      if (texts[i].length == sizeof texts[i].characters)
        length += opaquify_snprintf(fact + length, 24, "...#%llx", (unsigned long long)texts[i].hash);
    }
    file = opaquify_mkstemp(draft);
    if (file < 0 || opaquify_write(file, fact, (__SIZE_TYPE__)length) != length || opaquify_rename(draft, path) != 0)
      opaquify_perror("opaquify-trace: cannot record a type in " OPAQUIFY_FACTS);
    if (file >= 0) opaquify_close(file);
  }
  __atomic_store_n(slot, hash, __ATOMIC_RELAXED);
}

/* ---- Types ---- */

/* The element of an array or a vector, or a pointee. Null for an opaque pointer. */
static __inline__ opaquify_type opaquify_element(opaquify_type type) {
  opaquify_type element = 0;
  if (opaquify_part_count(type) == 1) opaquify_parts(type, &element);
  return element;
}

static __inline__ int opaquify_is_vector(opaquify_type type) {
  return opaquify_kind_of(type) == opaquify_vector || opaquify_kind_of(type) == opaquify_scalable_vector;
}

/* Where a name ends without the ".1" that LLVM adds to tell it from another. */
static __inline__ const char *opaquify_stem_end(const char *name) {
  const char *end = name + __builtin_strlen(name), *at = end;
  while (at > name) {
    if (at[-1] == '.' && at < end) end = --at;
    else if (at[-1] >= '0' && at[-1] <= '9') at--;
    else break;
  }
  return end;
}

enum opaquify_style { opaquify_opaque, opaquify_typed, opaquify_pointee };

/* As LLVM prints it, but a named struct shows its fields too, unless it is a pointee, which may contain itself. */
static __inline__ void opaquify_spell(struct opaquify_text *text, opaquify_type type, enum opaquify_style style) {
  int kind = opaquify_kind_of(type);
  unsigned i, count = opaquify_part_count(type);
  opaquify_type parts[count + 1];
  opaquify_parts(type, parts);

  if (kind == opaquify_integer) {
    opaquify_put(text, "i");
    opaquify_put_number(text, opaquify_width(type));
  } else if (kind == opaquify_pointer) {
    int is_typed = style != opaquify_opaque && count > 0;
    if (is_typed) opaquify_spell(text, parts[0], opaquify_pointee);
    else opaquify_put(text, "ptr");
    if (opaquify_address_space(type) != 0) {
      opaquify_put(text, " addrspace(");
      opaquify_put_number(text, opaquify_address_space(type));
      opaquify_put(text, ")");
    }
    if (is_typed) opaquify_put(text, "*");
  } else if (kind == opaquify_array || opaquify_is_vector(type)) {
    opaquify_put(text, kind == opaquify_array ? "[" : kind == opaquify_vector ? "<" : "<vscale x ");
    opaquify_put_number(text, kind == opaquify_array ? opaquify_array_length(type) : opaquify_vector_length(type));
    opaquify_put(text, " x ");
    opaquify_spell(text, parts[0], style);
    opaquify_put(text, kind == opaquify_array ? "]" : ">");
  } else if (kind == opaquify_function) {
    opaquify_spell(text, parts[0], style);
    opaquify_put(text, " (");
    for (i = 1; i < count; i++) {
      if (i > 1) opaquify_put(text, ", ");
      opaquify_spell(text, parts[i], style);
    }
    opaquify_put(text, !opaquify_is_variadic(type) ? ")" : count > 1 ? ", ...)" : "...)");
  } else if (kind == opaquify_struct) {
    const char *name = opaquify_is_literal(type) ? 0 : opaquify_struct_name(type);
    if (name || (style == opaquify_pointee && !opaquify_is_literal(type))) {
      opaquify_put(text, "%");
      if (name) opaquify_add(text, name, style == opaquify_opaque ? opaquify_stem_end(name) : 0);
      else opaquify_put(text, "unnamed");
      if (style == opaquify_pointee) return;
      opaquify_put(text, " ");
    }
    opaquify_put(text, opaquify_is_packed(type) ? "<{" : "{");
    for (i = 0; i < count; i++) {
      opaquify_put(text, i > 0 ? ", " : " ");
      opaquify_spell(text, parts[i], style);
    }
    if (count > 0) opaquify_put(text, " ");
    opaquify_put(text, opaquify_is_packed(type) ? "}>" : "}");
  } else {
    char *printed = opaquify_print(type);
    opaquify_put(text, printed);
    opaquify_dispose(printed);
  }
}

/* One call. `given` is null if it states no type. */
static __inline__ void opaquify_examine(unsigned site, int family, opaquify_type given, opaquify_value pointer) {
  struct opaquify_text texts[2];
  opaquify_type address = pointer ? opaquify_type_of(pointer) : 0, pointee = 0;
  if (address && opaquify_is_vector(address)) {
    address = opaquify_element(address);
    /* A gather states the whole vector, and each of its pointers one element. */
    if (given && family == opaquify_load && opaquify_is_vector(given)) given = opaquify_element(given);
  }
  if (address && opaquify_kind_of(address) == opaquify_pointer) pointee = opaquify_element(address);

  if (given && pointee && given != pointee) {
    opaquify_clear(&texts[0]);
    opaquify_clear(&texts[1]);
    opaquify_spell(&texts[0], given, opaquify_typed);
    opaquify_spell(&texts[1], pointee, opaquify_typed);
    opaquify_store(site, 'W', texts, 2);
  }
  if (given || pointee) {
    opaquify_clear(&texts[0]);
    opaquify_spell(&texts[0], given ? given : pointee, opaquify_opaque);
    opaquify_store(site, 'T', texts, 1);
  } else {
    opaquify_store(site, 'U', texts, 0);
  }
}

/* ---- Operands ---- */

struct opaquify_operand {
  /* Null for an operand that is none of LLVM's, so that a look-alike call links without LLVM. */
  void (*examine)(unsigned, int, opaquify_type, opaquify_value);
  int is_type;
  /* The operand if it is a type; else the signature of a callee that knows it. */
  opaquify_type type;
  opaquify_value value;
  enum opaquify_role role;
  struct opaquify_operand *below;
};

/* Operands that wait for their partner. A stack for each site, since evaluating one may come back to the site. */
__attribute__((weak)) __thread struct opaquify_operand *opaquify_waiting[OPAQUIFY_SITES];

static __inline__ void opaquify_settle(unsigned site, int family, const struct opaquify_operand *first,
                                       opaquify_value second) {
  if (!first->examine) opaquify_store(site, 'F', 0, 0);
  else if (first->is_type) first->examine(site, family, first->type, second);
  else first->examine(site, family, family == opaquify_call ? first->type : 0, first->value);
}

static __inline__ void opaquify_meet(unsigned site, int family, enum opaquify_role role,
                                     struct opaquify_operand operand) {
  struct opaquify_operand *top = opaquify_waiting[site];
  if (role == opaquify_first_if_type) role = operand.is_type ? opaquify_first : opaquify_alone;
  if (role == opaquify_alone) {
    opaquify_settle(site, family, &operand, 0);
  } else if (top && top->role != role) {
    opaquify_waiting[site] = top->below;
    if (role == opaquify_first) opaquify_settle(site, family, &operand, top->value);
    else opaquify_settle(site, family, top, operand.value);
    __builtin_free(top);
  } else {
    operand.role = role;
    operand.below = top;
    top = (struct opaquify_operand *)__builtin_malloc(sizeof operand);
    if (!top) __builtin_abort();
    *top = operand;
    opaquify_waiting[site] = top;
  }
}

/* The C API's operands are wrapped in these two. */

static __inline__ opaquify_type opaquify_at_type(unsigned site, int family, enum opaquify_role role,
                                                 opaquify_type type) {
  struct opaquify_operand operand = {opaquify_examine, 1, 0, 0, opaquify_first, 0};
  operand.type = type;
  opaquify_meet(site, family, role, operand);
  return type;
}

static __inline__ opaquify_value opaquify_at_value(unsigned site, int family, enum opaquify_role role,
                                                   opaquify_value value) {
  struct opaquify_operand operand = {opaquify_examine, 0, 0, 0, opaquify_first, 0};
  operand.value = value;
  if (role != opaquify_alone_if_typed) opaquify_meet(site, family, role, operand);
  else if (value && opaquify_element(opaquify_type_of(value))) opaquify_meet(site, family, opaquify_alone, operand);
  return value;
}
