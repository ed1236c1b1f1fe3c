#include "schema/form.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace wobble {

std::string Range::to_string() const {
  const bool has_min = min > -largest;
  const bool has_max = max != largest;
  if (min_excluded) return has_max ? fmt::format("above {} and at most {}", min, max) : fmt::format("above {}", min);
  if (has_min && has_max) return fmt::format("from {} to {}", min, max);
  if (has_min) return fmt::format("at least {}", min);
  return has_max && max < largest ? fmt::format("at most {}", max) : "";
}

std::size_t Form::index_of(std::string_view key) const {
  return std::ranges::find_if(fields, [&](const Field& field) { return equal_ignoring_case(field.key, key); }) -
         fields.begin();
}

FormPtr named(const FormPtr& form, std::string name, std::string summary) {
  Form copy = *form;
  copy.name = std::move(name);
  copy.summary = std::move(summary);
  return make_form(std::move(copy));
}

}  // namespace wobble
