#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "base/text.hpp"
#include "schema/form.hpp"

namespace wobble {
namespace {

class PageWriter {
 public:
  std::string write(const Form& root) {
    std::string page = fmt::format("# Scene reference\n\n{}\n\n{}", root.summary, table(root));
    // NOLINTNEXTLINE(modernize-loop-convert): writing a section can add more of them
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const Form& form = *sections_[i];
      page += fmt::format("\n## {}\n\n{}\n", form.name, form.summary);
      if (form.kind == Form::Kind::record) page += "\n" + table(form);
      if (form.kind == Form::Kind::any_of) page += alternatives(form);
    }
    return page;
  }

 private:
  static std::string link_to(const std::string& section) {
    std::string anchor = section;
    std::ranges::replace(anchor, ' ', '-');
    return fmt::format("[{}](#{})", section, anchor);
  }

  static std::string joined(const std::vector<std::string>& phrases) {
    const std::vector<std::string_view> views(phrases.begin(), phrases.end());
    return one_of(views);
  }

  std::string alternatives(const Form& form) {
    std::vector<std::string> plain;
    std::string tables;
    for (const FormPtr& part : form.parts) {
      if (part->kind == Form::Kind::record && part->name.empty()) {
        tables += "\n" + table(*part);
      } else {
        plain.push_back(phrase(*part));
      }
    }
    const bool summary_says_it =
        std::ranges::all_of(form.parts, [](const FormPtr& part) { return part->name.empty(); });
    return (summary_says_it ? "" : fmt::format("\nOne of: {}{}\n", joined(plain), tables.empty() ? "." : "; or:")) +
           tables;
  }

  /// A field that several kinds share is listed in full once, and named after that.
  std::string table(const Form& record) {
    std::string shared;
    std::string rows;
    for (const Form::Field& field : record.fields) {
      const std::string fallback = field.required               ? "required"
                                   : field.default_text.empty() ? ""
                                                                : fmt::format("`{}`", field.default_text);
      const std::string row =
          fmt::format("| `{}` | {} | {} | {} |\n", field.key, phrase(*field.form), fallback, field.description);
      if (std::ranges::find(rows_, row) != rows_.end()) {
        shared += fmt::format("{}`{}`", shared.empty() ? "" : ", ", field.key);
      } else {
        rows_.push_back(row);
        rows += row;
      }
    }
    return (rows.empty() ? "" : "| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n" + rows) +
           (shared.empty() ? "" : fmt::format("\nAlso, as above: {}.\n", shared));
  }

  std::string phrase(const Form& form) {
    if (!form.name.empty()) {
      const auto same_name = [&](const Form* known) { return known->name == form.name; };
      if (std::ranges::none_of(sections_, same_name)) sections_.push_back(&form);
      return link_to(form.name);
    }
    if (form.kind == Form::Kind::same_as) return link_to(form.summary);
    if (!form.summary.empty()) return form.summary;

    std::vector<std::string> parts;
    switch (form.kind) {
      case Form::Kind::number:
      case Form::Kind::integer: {
        const char* plain = form.kind == Form::Kind::number ? "number" : "whole number";
        return std::string(trim(fmt::format("{} {}", form.unit.empty() ? plain : form.unit, form.range.to_string())));
      }
      case Form::Kind::boolean:
        return "`true` or `false`";
      case Form::Kind::text:
        return "text";
      case Form::Kind::choice:
        for (const std::string& choice : form.choices) parts.push_back("`" + choice + "`");
        return joined(parts);
      case Form::Kind::list:
        return fmt::format("list of ({})", phrase(*form.parts.front()));
      case Form::Kind::record:
        for (const Form::Field& field : form.fields) parts.push_back(field.key);
        return fmt::format("map of {}", joined(parts));
      case Form::Kind::any_of:
        for (const FormPtr& part : form.parts) parts.push_back(phrase(*part));
        return joined(parts);
      case Form::Kind::same_as:
      case Form::Kind::anything:
        break;
    }
    return "anything";
  }

  std::vector<const Form*> sections_;
  std::vector<std::string> rows_;
};

}  // namespace

std::string reference_page(const Form& root) { return PageWriter().write(root); }

}  // namespace wobble
