#pragma once

#include <utility>

namespace wobble {

/// Swaps two values for as long as it lives, to lend what is too large to copy.
template <class T>
class Loan {
 public:
  Loan(T& lender, T& borrower) : lender_(lender), borrower_(borrower) { std::swap(lender_, borrower_); }
  ~Loan() { std::swap(lender_, borrower_); }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;

 private:
  T& lender_;
  T& borrower_;
};

}  // namespace wobble
