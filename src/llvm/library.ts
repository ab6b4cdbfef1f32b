/** What is known of the standard libraries, and of LLVM's containers and macros. */
import { byWord, wordSet, words } from "./words.js";

/**
 * A `sequence`, a `set` and a `map` own their elements, and a map's are pairs. A `view` cannot change those that it
 * shows. A `pointer` shares what it points to, and a `box` owns it.
 */
export type Container = "sequence" | "set" | "map" | "pair" | "view" | "pointer" | "box";

export const CONTAINERS: ReadonlyMap<string, Container> = byWord<Container>({
  sequence: "vector array deque list stack queue SmallVector SmallVectorImpl TinyPtrVector",
  set: "set unordered_set DenseSet SmallPtrSet SmallPtrSetImpl SmallSet SetVector SmallSetVector",
  map: "map multimap unordered_map DenseMap SmallDenseMap MapVector StringMap",
  pair: "pair",
  view: "ArrayRef initializer_list",
  pointer: "shared_ptr unique_ptr MutableArrayRef",
  box: "optional Optional",
});

/** The names of the types that a container's iterators have. */
export const ITERATORS = /^(?:const_)?(?:reverse_)?iterator$/;

/** Their member types that are numbers, whatever they hold. */
export const SIZE_TYPES = wordSet("size_type difference_type");

/** What a container's method does with the elements. */
export type Method = "asks" | "element" | "copy" | "iterator" | "appends" | "inserts" | "removes";

const METHODS: ReadonlyMap<string, Method> = byWord<Method>({
  asks: "size empty count contains capacity has_value hasValue reserve",
  element: "at front back top value getValue",
  copy: "lookup",
  iterator: "begin end rbegin rend cbegin cend find lower_bound upper_bound data get",
  appends: "push_back emplace_back",
  inserts: "push push_front emplace_front insert emplace try_emplace insert_or_assign resize assign",
  removes: "pop pop_back pop_front clear erase",
});

/** For a name that means something else on other containers, those that it is known for. A `MapVector`'s `back` is a pair. */
const OWNERS = new Map<string, readonly Container[]>([
  ...words("front back").map((name) => [name, ["sequence", "set", "view", "pointer"]] as const),
  ...words("value getValue").map((name) => [name, ["box"]] as const),
]);

export const methodOf = (container: Container, name: string): Method | undefined =>
  OWNERS.get(name)?.includes(container) === false ? undefined : METHODS.get(name);

/** The methods that add a copy of what they are given. */
export const COPIERS = wordSet("push push_back push_front insert");

/** Whether a container's method leaves its elements where they are. */
export const onlyReads = (method: Method | undefined): boolean =>
  method === "asks" || method === "element" || method === "copy" || method === "iterator";

/** Classes that an expression for a text may have, and those whose methods may change their own. */
export const TEXT_CLASSES = wordSet("StringRef Twine string");
export const STRING_BUFFERS = wordSet("string basic_string SmallString");

/** Calls that give the same text as another kind of string. */
export const STRING_CONVERSIONS = wordSet("StringRef Twine string c_str str data");

/** Methods of a string that only read it. */
export const STRING_QUERIES = wordSet("c_str str size length empty data");

/** Functions that overwrite a whole object that they are given. */
export const OVERWRITERS = wordSet("swap exchange memcpy memmove memset");

/** Functions that give their one argument back. */
export const IDENTITIES = wordSet("move forward makeArrayRef wrap unwrap");

/** Classes that hold something to call. */
export const CALLBACKS = wordSet("function function_ref unique_function");

/** Classes that bind a reference to what they are made from. */
export const REFERENCE_WRAPPERS = wordSet("reference_wrapper");

export const PAIR_MAKERS = wordSet("make_pair pair");

/** Functions that give memory which holds no value yet. */
export const ALLOCATORS = wordSet("malloc calloc alloca");

/** Functions that only read their arguments, and have no effect. */
export const PURE_FUNCTIONS = wordSet(`strlen strcmp strncmp memcmp to_string string min max abs isa isa_and_nonnull
  __builtin_expect ${[...IDENTITIES, ...PAIR_MAKERS].join(" ")}`);

/** Functions that touch neither the IR nor a variable that holds a value or a type. */
export const HARMLESS_FUNCTIONS =
  wordSet(`assert printf fprintf snprintf sprintf puts fputs fflush errs outs dbgs free rand
  srand time getenv atoi strcpy strncpy strcat strdup llvm_unreachable report_fatal_error abort exit
  ${[...ALLOCATORS].join(" ")}`);

/** Those of them that write, or end the life of, what their first argument points to. */
export const MEMORY_WRITERS = wordSet("free snprintf sprintf strcpy strncpy strcat");

/** Classes whose `get()` takes what it gives. */
export const STREAMS = /stream$/;

/** Streams that the program cannot read back. */
export const CONSOLES = wordSet("errs outs dbgs nulls cerr cout clog");

/** Templates that deduce from their arguments, and whose result a more derived class can change. */
export const DEDUCING = wordSet(
  "min max make_pair make_tuple makeArrayRef ArrayRef tie swap exchange pair tuple accumulate",
);

/** Calls after which control does not go on. */
export const NO_RETURN = wordSet("llvm_unreachable report_fatal_error abort exit __builtin_unreachable");

/** Calls that return again, from any later point of their caller. */
export const RETURNS_TWICE = wordSet("setjmp _setjmp sigsetjmp __builtin_setjmp");

/** Macros that are read as calls and names, whatever a header defines. */
export const UNEXPANDED = wordSet("assert llvm_unreachable NULL true false bool offsetof");

/** What LLVM's own macros do, since its headers are not read. */
export const KNOWN_MACROS = `#define LLVM_DEBUG(...) do { if (DebugFlag) { __VA_ARGS__; } } while (0)
#define LLVM_LIKELY(condition) (condition)
#define LLVM_UNLIKELY(condition) (condition)
#define LLVM_FALLTHROUGH
#define LLVM_ATTRIBUTE_UNUSED
`;

export const NUMBER_TYPES =
  /^(?:bool|char|short|int|long|signed|unsigned|float|double|s?size_t|u?int(?:\d+|ptr)(?:_t)?)$/;

/** Headers of the standard library, which a checkout may hold a namesake of. */
export const STANDARD_HEADERS =
  /^(?:[a-z_]+|(?:sys\/\w+|std\w+|assert|ctype|errno|float|inttypes|limits|math|string|time|unistd)\.h)$/;
