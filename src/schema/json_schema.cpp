#include <nlohmann/json.hpp>

#include "schema/form.hpp"

namespace wobble {
namespace {

using Json = nlohmann::ordered_json;

class SchemaWriter {
 public:
  Json write(const Form& root) {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "wobble scene"}};
    schema.update(record(root));
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  static Json reference(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }

  /// Wherever a value stands, a variable or an expression may.
  Json value(const Form& form) {
    Json alternatives = Json::array();
    add_alternatives(form, alternatives);
    alternatives.push_back(reference("variable"));
    return {{"anyOf", alternatives}};
  }

  void add_alternatives(const Form& form, Json& alternatives) {
    if (form.name.empty()) {
      add_unnamed(form, alternatives);
      return;
    }
    if (!definitions_.contains(form.name)) {
      Json own = Json::array();
      add_unnamed(form, own);
      definitions_[form.name] = {{"description", form.summary}, {"anyOf", own}};
    }
    alternatives.push_back(reference(form.name));
  }

  void add_unnamed(const Form& form, Json& alternatives) {
    switch (form.kind) {
      case Form::Kind::number:
      case Form::Kind::integer:
        alternatives.push_back({{"type", form.kind == Form::Kind::number ? "number" : "integer"},
                                {form.range.min_excluded ? "exclusiveMinimum" : "minimum", form.range.min},
                                {"maximum", form.range.max}});
        alternatives.push_back(reference("quoted_number"));
        break;
      case Form::Kind::boolean:
        alternatives.push_back({{"type", "boolean"}});
        break;
      case Form::Kind::text:
        alternatives.push_back(form.pattern.empty() ? Json{{"type", {"string", "number"}}}
                                                    : Json{{"type", "string"}, {"pattern", form.pattern}});
        break;
      case Form::Kind::choice:
        alternatives.push_back({{"enum", form.choices}});
        break;
      case Form::Kind::list:
        alternatives.push_back(list(form));
        break;
      case Form::Kind::record:
        alternatives.push_back(record(form));
        break;
      case Form::Kind::any_of:
        for (const FormPtr& part : form.parts) add_alternatives(*part, alternatives);
        break;
      case Form::Kind::same_as:
        alternatives.push_back(reference(form.summary));
        break;
      case Form::Kind::anything:
        alternatives.push_back(Json::object());
        break;
    }
  }

  Json list(const Form& form) {
    Json schema = {{"type", "array"}, {"items", value(*form.parts.front())}, {"minItems", form.min_items}};
    if (form.max_items != Form{}.max_items) schema["maxItems"] = form.max_items;
    return schema;
  }

  Json record(const Form& form) {
    Json properties = Json::object();
    Json required = Json::array();
    for (const Form::Field& field : form.fields) {
      Json property = {{"description", field.description}};
      if (!field.default_text.empty()) {
        const Json parsed = Json::parse(field.default_text, nullptr, false);
        property["default"] = parsed.is_discarded() ? Json(field.default_text) : parsed;
      }
      property.update(value(*field.form));
      properties[field.key] = property;
      if (field.required) required.push_back(field.key);
    }
    // `<<: $name` may bring the keys that are required.
    return {{"type", "object"},
            {"properties", properties},
            {"patternProperties", {{"^<<$", Json::object()}}},
            {"anyOf", Json::array({{{"required", required}}, {{"required", {"<<"}}}})},
            {"additionalProperties", false}};
  }

  Json definitions_ = {
      {"variable", {{"type", "string"}, {"pattern", R"(^\$[^$]|\$\()"}}},
      {"quoted_number", {{"type", "string"}, {"pattern", R"(^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$)"}}}};
};

}  // namespace

std::string json_schema(const Form& root) { return SchemaWriter().write(root).dump(1) + "\n"; }

}  // namespace wobble
