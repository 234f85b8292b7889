// What the linker puts between Clang's own functions; see CMakeLists.txt.
#include "Llvm.h"

#include "clang/Sema/Sema.h"

#define CHECK_EXPRESSION                                                       \
  "_ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb"

#define INSERT_NODE                                                            \
  "_ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_14FoldingSetInfoE"

namespace cudatidy::hooks {

struct TypeTable : llvm::FoldingSetBase {
  using FoldingSetBase::FoldingSetInfo;
  using FoldingSetBase::reserve;
};

void stockInsert(
    TypeTable &Table, TypeTable::Node *New, void *Place,
    const TypeTable::FoldingSetInfo &Info) asm("__real_" INSERT_NODE);
void insert(TypeTable &Table, TypeTable::Node *New, void *Place,
            const TypeTable::FoldingSetInfo &Info) asm("__wrap_" INSERT_NODE);

void stockCheckExpression(Sema &S, Expr *E, SourceLocation Location,
                          bool IsConstexpr) asm("__real_" CHECK_EXPRESSION);
void checkExpression(Sema &S, Expr *E, SourceLocation Location,
                     bool IsConstexpr) asm("__wrap_" CHECK_EXPRESSION);

/// Clang looks for these warnings even when it is told to give none, which is
/// up to a sixth of the work on a kernel.
void checkExpression(Sema &S, Expr *E, SourceLocation Location,
                     bool IsConstexpr) {
  if (!S.getDiagnostics().getIgnoreAllWarnings())
    stockCheckExpression(S, E, Location, IsConstexpr);
}

/// Clang's tables of types keep no hashes, so each collision and each doubling
/// computes them again. Sparse tables that grow in large steps have few of
/// both.
void insert(TypeTable &Table, TypeTable::Node *New, void *Place,
            const TypeTable::FoldingSetInfo &Info) {
  stockInsert(Table, New, Place, Info);
  if (Table.size() > Table.capacity() / 4)
    Table.reserve(Table.capacity() * 4, Info);
}

} // namespace cudatidy::hooks
