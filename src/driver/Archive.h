// Turns the driver's records into bytes and back, for workers and the cache. A
// record lists its members in `fields()`. Text may be in any encoding.
#pragma once

#include "Llvm.h"

#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

#include <tuple>

namespace cudatidy {
namespace archive {

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T> void put(llvm::msgpack::Writer &Out, const T &Value) {
  if constexpr (Scalar<T>) {
    Out.write(static_cast<uint64_t>(Value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    Out.write(StringRef(Value));
  } else if constexpr (requires { Value.size(); }) {
    put(Out, Value.size());
    for (const auto &Element : Value)
      put(Out, Element);
  } else {
    std::apply([&](const auto &...Field) { (put(Out, Field), ...); },
               T::fields(Value));
  }
}

template <class T> bool get(llvm::msgpack::Reader &In, T &Value) {
  if constexpr (Scalar<T> || std::is_same_v<T, std::string>) {
    using llvm::msgpack::Type;
    llvm::msgpack::Object Next;
    if (!llvm::expectedToOptional(In.read(Next)).value_or(false))
      return false;
    if constexpr (Scalar<T>) {
      // Small numbers come back as signed.
      Value = static_cast<T>(
          Next.Kind == Type::Int ? static_cast<uint64_t>(Next.Int) : Next.UInt);
      return Next.Kind == Type::Int || Next.Kind == Type::UInt;
    } else {
      Value = Next.Kind == Type::String ? Next.Raw.str() : "";
      return Next.Kind == Type::String;
    }
  } else if constexpr (requires { Value.size(); }) {
    size_t Size = 0;
    if (!get(In, Size))
      return false;
    while (Size--) {
      typename T::value_type Element{};
      if (!get(In, Element))
        return false;
      Value.insert(Value.end(), std::move(Element));
    }
    return true;
  } else {
    return std::apply([&](auto &...Field) { return (get(In, Field) && ...); },
                      T::fields(Value));
  }
}

} // namespace archive

template <class... T> std::string pack(const T &...Values) {
  std::string Bytes;
  llvm::raw_string_ostream Stream(Bytes);
  llvm::msgpack::Writer Out(Stream);
  (archive::put(Out, Values), ...);
  return Bytes;
}

template <class T> std::optional<T> unpack(StringRef Bytes) {
  llvm::msgpack::Reader In(Bytes);
  T Value{};
  return archive::get(In, Value) ? std::optional(std::move(Value))
                                 : std::nullopt;
}

} // namespace cudatidy
