// The probe's part for C++11 and later. The source does not show whether an operand is a type or a value, so overload
// resolution decides. `opaquify_at(...) = OPERAND` reports the operand and gives it back as it was.

namespace llvm {
class Type;
class Value;
class Use;
class FunctionCallee;
class ValueHandleBase;
template <typename> class AssertingVH;
template <typename> class PoisoningVH;
template <typename> class TrackingVH;
} // namespace llvm

namespace opaquify_probe {

// Of two overloads that fit, the one with the higher rank wins.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

static inline opaquify_type type(const llvm::Type *type) { return (opaquify_type)type; }
static inline opaquify_value value(const llvm::Value *value) { return (opaquify_value)value; }
void callee(const llvm::FunctionCallee &);

static inline opaquify_operand operand(bool isType, opaquify_type type, opaquify_value value) {
  return {opaquify_examine, isType, type, value, opaquify_first, nullptr};
}

// LLVM 10 has getCalledValue, and takes a call that is passed as a callee for a plain value.
template <class T> auto pointer(T *call, Rank<4>) -> decltype((void)call->getCalledValue(), operand(0, 0, value(call))) {
  return operand(false, nullptr, value(call));
}
template <class T> auto pointer(T *f, Rank<3>) -> decltype(operand(0, type(f->getFunctionType()), value(f))) {
  return operand(false, f ? type(f->getFunctionType()) : nullptr, value(f));
}
template <class T> auto pointer(T *v, Rank<2>) -> decltype(operand(0, 0, value(v))) {
  return operand(false, nullptr, value(v));
}
template <class T> auto pointer(T *t, Rank<1>) -> decltype(operand(1, type(t), 0)) {
  return operand(true, type(t), nullptr);
}
template <class T> opaquify_operand pointer(T *, Rank<0>) { return {}; }

// A conversion of the project's own may do anything, so it is not called a second time: the operand stays unread.
template <class T> auto object(T &x, Rank<3>) -> decltype(operand(0, 0, value(x))) {
  return operand(false, nullptr, nullptr);
}
template <class T> auto object(T &x, Rank<2>) -> decltype(operand(1, type(x), 0)) {
  return operand(true, nullptr, nullptr);
}
template <class T> auto object(T &x, Rank<1>) -> decltype(callee(x), opaquify_operand()) {
  return operand(false, nullptr, nullptr);
}
template <class T> opaquify_operand object(T &, Rank<0>) { return {}; }

// These are chosen by the operand's address, to which no conversion applies.
template <class T, class U> opaquify_operand read(T &x, U *const *) { return pointer(x, Rank<4>()); }
template <class T> opaquify_operand read(T &, const decltype(nullptr) *) { return operand(true, nullptr, nullptr); }
template <class T> opaquify_operand read(T &x, const llvm::Use *) { return pointer(x.get(), Rank<2>()); }
template <class T> opaquify_operand read(T &x, const llvm::ValueHandleBase *) { return operand(false, 0, value(x)); }
template <class T, class U> opaquify_operand read(T &x, const llvm::AssertingVH<U> *) { return pointer<U>(x, Rank<2>()); }
template <class T, class U> opaquify_operand read(T &x, const llvm::PoisoningVH<U> *) { return pointer<U>(x, Rank<2>()); }
template <class T, class U> opaquify_operand read(T &x, const llvm::TrackingVH<U> *) { return pointer<U>(x, Rank<2>()); }
template <class T> opaquify_operand read(T &x, const llvm::FunctionCallee *) {
  auto copy = x;
  return operand(false, type(copy.getFunctionType()), value(copy.getCallee()));
}
template <class T> opaquify_operand read(T &x, ...) { return object(x, Rank<3>()); }

// A number passes by value: no reference binds to a bit-field, or to a constant member that was never defined.
template <class T> struct IsClass { static const bool value = __is_class(T); };
template <class T, bool = IsClass<T>::value, class = void> struct IsNumber { static const bool value = __is_enum(T); };
template <class T> struct IsNumber<T, false, decltype((void)(*(T *)nullptr * 1))> { static const bool value = true; };
template <class T> struct IsNumber<T &, false, void> : IsNumber<T> {};

template <bool, class> struct If {};
template <class T> struct If<true, T> { typedef T Then; };

} // namespace opaquify_probe

struct opaquify_at {
  unsigned site;
  int family;
  opaquify_role role;

  opaquify_at(unsigned site, int family, opaquify_role role) : site(site), family(family), role(role) {}

  template <class T> typename opaquify_probe::If<!opaquify_probe::IsNumber<T>::value, T &&>::Then operator=(T &&x) {
    opaquify_meet(site, family, role, opaquify_probe::read(x, __builtin_addressof(x)));
    return static_cast<T &&>(x);
  }

  template <class T> typename opaquify_probe::If<opaquify_probe::IsNumber<T>::value, T>::Then operator=(T x) {
    opaquify_meet(site, family, role, opaquify_operand());
    return x;
  }
};
