// `--data`: one scene, read once for each row of a table.
#pragma once

#include <mutex>
#include <set>

#include "assets/data_table.hpp"
#include "cli/command.hpp"
#include "scene/scene.hpp"

namespace wobble {

class DataRows {
 public:
  static Parameter parameter();

  /// Reads the table, and holds its headings against the scene's variables and the `placeholders` in the outputs'
  /// names. Throws InputError for what is wrong with all rows.
  DataRows(const Arguments& arguments, const std::string& scene, const std::vector<std::string>& placeholders = {});

  std::size_t size() const { return table_.rows.size(); }
  /// The row's cell under a heading, as a part of a file's name that leads to no other folder; nothing if there is no
  /// such heading. Rows count from 0.
  std::optional<std::string> name_part(std::size_t row, std::string_view heading) const;

  /// The rest may be called from several threads.
  Scene read(std::size_t row) const;
  /// Prints the lines that no other row has printed.
  void print_once(const std::vector<std::string>& lines);

  /// Calls `work` for several rows at once. A row that fails is named and does not stop the others; at the end, an
  /// Error with the status of the first is thrown. `undone` says what has become of such a row.
  void for_each(std::string_view undone, FunctionRef<void(std::size_t row)> work);

 private:
  std::string place_of(std::size_t row) const;
  std::string_view cell(std::size_t row, std::size_t column) const;
  void match_columns(const std::vector<std::string>& variables, const std::vector<std::string>& placeholders,
                     const Arguments& arguments);
  void report(std::size_t row, std::string_view undone, const Error& error);

  std::string file_;
  Source scene_;
  std::vector<Override> overrides_;
  DataTable table_;
  /// By column; empty where it sets none.
  std::vector<std::string> variables_;
  Assets assets_;

  std::mutex printing_;
  std::set<std::string> printed_;
  /// The first row that has failed with each report.
  std::map<std::string, std::size_t> reports_;
};

}  // namespace wobble
