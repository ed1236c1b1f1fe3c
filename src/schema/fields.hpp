// Field tables: each key of a scene is declared once, and reading, --set, the JSON Schema and the reference page all
// follow from that.
//
//     Fields<Lamp>("lamp", "A light on a stick.")
//         .require("height", &Lamp::height, pixels(Range::above(0)), "From the ground to the bulb.")
//         .add("glow", &Lamp::glow, animated(colour()), "The bulb's colour.")
//         .add("lit", &Lamp::lit, boolean(), "Whether it shines.")
//         .no_effect({"glow"}, [](const Lamp& lamp) { return !lamp.lit; }, "unless it is lit", "add 'lit: true'")
//
// A default is the member's initializer.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "schema/keyed.hpp"
#include "schema/reader.hpp"

namespace wobble {

/// How a T is written in a scene.
template <class T>
struct Type {
  FormPtr form;
  /// Throws a Diagnostic, or records some and returns a value that will not be used.
  std::function<T(const Node&, Reader&)> read;
  /// Writes a default for the reference. May be empty.
  std::function<std::string(const T&)> show;
  KeyedFinder<T> find_keyed;
};

/// The map that a record was read from, for checks across its fields.
class Written {
 public:
  Written(const Node& node, Reader& reader) : node_(node), reader_(reader) {}

  bool has(std::string_view key) const { return node_.find(key) != nullptr; }
  /// The key's place, or the map's if it is absent.
  Place place(std::string_view key = {}) const { return has(key) ? node_.key(node_.entry_of(key)).place : node_.place; }
  void complain(std::string_view key, std::string message) const {
    reader_.diagnostics.add(place(key), std::move(message));
  }

  void warn(std::string_view key, std::string message) const {
    reader_.diagnostics.warn(place(key), std::move(message));
  }
  /// Warns "KEY has no effect `why`; remove it, or `cure`", unless the key is absent or only switches something off.
  void no_effect(std::string_view key, std::string_view why, std::string_view cure = {}) const;

  const Node& node() const { return node_; }
  Reader& reader() const { return reader_; }
  const Context& context() const { return reader_.context; }

 private:
  const Node& node_;
  Reader& reader_;
};

/// Keys that do nothing in some case.
struct NoEffect {
  std::vector<std::string_view> keys;
  std::string_view why;
  std::string_view cure;

  /// Throws std::logic_error if `record` lacks one of the keys.
  void check_against(const Form& record) const;
  /// Warns of those that are written and not yet among `warned`, and adds them.
  void apply(const Written& written, std::vector<std::string_view>& warned) const;
};

template <class Record>
class Fields {
 public:
  /// With a name, the record gets its own section in the reference.
  explicit Fields(std::string name = {}, std::string summary = {})
      : form_{.kind = Form::Kind::record, .name = std::move(name), .summary = std::move(summary)} {}

  /// The member is a T, or an optional one.
  template <class Owner, class Member, class T>
  Fields& add(std::string key, Member Owner::* member, Type<T> type, std::string description) {
    form_.fields.push_back({std::move(key), type.form, std::move(description)});
    accessors_.push_back({[member, read = std::move(type.read)](Record& record, const Node& node, Reader& reader) {
      record.*member = read(node, reader);
    }});
    if (type.find_keyed) {
      accessors_.back().find_keyed = [member, find = std::move(type.find_keyed)](Record& record, KeyedPath path) {
        return find_keyed_in(record.*member, find, path);
      };
    }
    if constexpr (std::is_same_v<Member, T>) {
      if (type.show) {
        accessors_.back().show = [member, show = std::move(type.show)](const Record& record) {
          return show(record.*member);
        };
      }
    }
    return *this;
  }

  template <class Owner, class Member, class T>
  Fields& require(std::string key, Member Owner::* member, Type<T> type, std::string description) {
    add(std::move(key), member, std::move(type), std::move(description));
    form_.fields.back().required = true;
    return *this;
  }

  /// A key that is accepted and documented here, but read by someone else.
  Fields& mention(Form::Field field) {
    form_.fields.push_back(std::move(field));
    accessors_.push_back({[](Record&, const Node&, Reader&) {}});
    return *this;
  }

  /// Takes on the fields, finishing steps and warnings of a base class.
  template <class Base>
  Fields& include(const Fields<Base>& base) {
    form_.fields.insert(form_.fields.end(), base.form_.fields.begin(), base.form_.fields.end());
    for (const auto& accessor : base.accessors_)
      accessors_.push_back({accessor.read, accessor.show, accessor.find_keyed});
    finishers_.insert(finishers_.end(), base.finishers_.begin(), base.finishers_.end());
    for (const auto& rule : base.rules_) rules_.push_back({rule.effect, rule.holds});
    return *this;
  }

  /// These keys must change nothing that a `Stepper` saves, since checkpoints are shared between their values.
  Fields& cosmetic(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) form_.fields.at(form_.index_of(key)).is_cosmetic = true;
    return *this;
  }

  /// Runs once every field has been read without a mistake, to check them together and fill in what depends on others.
  Fields& finish(std::function<void(Record&, const Written&)> step) {
    finishers_.push_back(std::move(step));
    return *this;
  }

  /// Warns of each of `keys` that is written, if `when` holds for the finished record. It is called with the record, or
  /// with that and its `Written`. A key gets the first warning that applies. All texts must be literals.
  template <class When>
  Fields& no_effect(std::vector<std::string_view> keys, When when, std::string_view why, std::string_view cure = {}) {
    rules_.push_back({{std::move(keys), why, cure}, [when](const Record& record, const Written& written) -> bool {
                        if constexpr (std::is_invocable_v<When, const Record&>) {
                          return when(record);
                        } else {
                          return when(record, written);
                        }
                      }});
    rules_.back().effect.check_against(form_);
    return *this;
  }

  /// For included keys that this record never uses.
  Fields& no_effect(std::vector<std::string_view> keys, std::string_view why, std::string_view cure = {}) {
    return no_effect(std::move(keys), [](const Record&) { return true; }, why, cure);
  }

  Fields& only_in_2d(std::vector<std::string_view> keys) {
    return no_effect(
        std::move(keys), [](const Record&, const Written& w) { return !w.context().flat(); }, "in a 3D scene");
  }

  Fields& only_in_3d(std::vector<std::string_view> keys) {
    return no_effect(
        std::move(keys), [](const Record&, const Written& w) { return w.context().flat(); }, "in a 2D scene");
  }

  Fields& only_in_studio(std::vector<std::string_view> keys) {
    return only_in_3d(keys).only_in_2d_or_studio(std::move(keys));
  }

  Fields& only_in_2d_or_studio(std::vector<std::string_view> keys) {
    return no_effect(
        std::move(keys), [](const Record&, const Written& w) { return !w.context().flat() && !w.context().is_studio; },
        "in a 3D scene under the simple light", "add 'model: studio' to 'light'");
  }

  Type<Record> type() const {
    Form described = form_;
    const Record defaults{};
    for (std::size_t i = 0; i < accessors_.size(); ++i) {
      Form::Field& field = described.fields[i];
      if (accessors_[i].show && !field.required) field.default_text = accessors_[i].show(defaults);
    }
    const FormPtr form = make_form(std::move(described));
    // Types are copied into one another many times over, at every start of the program.
    const auto table = std::make_shared<const Steps>(Steps{accessors_, finishers_, rules_});
    const auto find_keyed = [form, table](Record& record, KeyedPath path) {
      const std::vector<Accessor>& accessors = table->accessors;
      const std::size_t field = form->index_of(path.first());
      const bool holds_keyed = field < accessors.size() && accessors[field].find_keyed;
      return holds_keyed ? accessors[field].find_keyed(record, path.rest()) : std::nullopt;
    };
    return {form,
            [form, table](const Node& node, Reader& reader) {
              Record record{};
              const auto read_field = [&](std::size_t i, const Node& value) {
                table->accessors[i].read(record, value, reader);
              };
              const std::size_t mistakes_before = reader.diagnostics.count();
              if (!reader.read_fields(node, *form, read_field)) return record;
              const Written written(node, reader);
              for (const auto& step : table->finishers) step(record, written);
              if (reader.diagnostics.count() != mistakes_before) return record;
              std::vector<std::string_view> warned;
              for (const Rule& rule : table->rules) {
                if (rule.holds(record, written)) rule.effect.apply(written, warned);
              }
              return record;
            },
            {},
            find_keyed};
  }

 private:
  template <class>
  friend class Fields;

  struct Accessor {
    std::function<void(Record&, const Node&, Reader&)> read;
    std::function<std::string(const Record&)> show;
    KeyedFinder<Record> find_keyed;
  };

  struct Rule {
    NoEffect effect;
    std::function<bool(const Record&, const Written&)> holds;
  };

  using Finisher = std::function<void(Record&, const Written&)>;

  struct Steps {
    std::vector<Accessor> accessors;
    std::vector<Finisher> finishers;
    std::vector<Rule> rules;
  };

  Form form_;
  std::vector<Rule> rules_;
  std::vector<Accessor> accessors_;
  std::vector<Finisher> finishers_;
};

}  // namespace wobble
