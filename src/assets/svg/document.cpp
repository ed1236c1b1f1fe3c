#include "assets/svg/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "assets/svg/entities.hpp"
#include "assets/svg/style_sheet.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble::svg {
namespace {

/// pugixml reads nothing but the text that it is given.
void load_xml(pugi::xml_document& xml, std::string_view text, std::string_view name) {
  const pugi::xml_parse_result result =
      xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (result) return;
  const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
  throw InputError(fmt::format("{}:{}: this is not valid XML ({}); export it again as SVG", name,
                               std::ranges::count(before, '\n') + 1, lower_case(result.description())));
}

}  // namespace

std::string_view Element::attribute(std::string_view key) const {
  const auto found = attributes.find(key);
  return found != attributes.end() ? std::string_view(found->second) : std::string_view();
}

std::string_view Element::property(std::string_view key) const {
  const auto declared = declarations.find(key);
  return declared != declarations.end() ? declared->second.back() : attribute(key);
}

std::vector<std::string_view> Element::candidates(std::string_view key) const {
  std::vector<std::string_view> texts;
  if (const auto declared = declarations.find(key); declared != declarations.end())
    texts.assign(declared->second.rbegin(), declared->second.rend());
  if (!attribute(key).empty()) texts.push_back(attribute(key));
  return texts;
}

/// Copies pugixml's tree.
class Document::Builder {
 public:
  Builder(Document& document, std::string_view text, std::string_view root_name)
      : document_(document), text_(text), prefix_(root_name.substr(0, root_name.find(':') + 1)) {}

  const Element* add(pugi::xml_node node, const Element* parent, std::size_t depth) {
    const std::string_view name = node.name();
    Element& element = document_.elements_.emplace_back(Element{
        .name = std::string(name.substr(name.starts_with(prefix_) ? prefix_.size() : 0)), .line = line_of(node)});
    element.parent = parent;
    if (depth > max_depth || document_.elements_.size() > max_elements) {
      document_.refuse(element, fmt::format("is past the limit of {} elements or {} levels; simplify the drawing",
                                            max_elements, max_depth));
    }
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view key = attribute.name();
      element.attributes.emplace(key.ends_with(":href") ? "href" : key, trim(attribute.value()));
    }
    if (const std::string_view id = element.attribute("id"); !id.empty()) document_.by_id_.emplace(id, &element);
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(add(child, &element, depth + 1));
      } else {
        element.text += child.value();
      }
    }
    return &element;
  }

 private:
  /// Nodes must come in order.
  std::size_t line_of(pugi::xml_node node) {
    const std::size_t offset = std::clamp(static_cast<std::size_t>(node.offset_debug()), counted_, text_.size());
    line_ += std::ranges::count(text_.substr(counted_, offset - counted_), '\n');
    counted_ = offset;
    return line_;
  }

  Document& document_;
  std::string_view text_;
  std::string_view prefix_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

Document::Document(std::string_view bytes, std::string_view name) : name_(name) {
  if (bytes.starts_with("\x1f\x8b"))
    throw InputError(fmt::format("{}: it is compressed; save it as plain SVG, or unpack it with gunzip", name));
  if (bytes.size() > max_bytes)
    throw InputError(fmt::format("{}: it is larger than the limit of {} MB; simplify it", name, max_bytes >> 20));
  std::string text = decode_text(bytes);
  pugi::xml_document xml;
  load_xml(xml, text, name);
  if (const auto doctype = xml.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; })) {
    text = with_entities_expanded(text, doctype.value(), name);
    load_xml(xml, text, name);
  }
  Builder(*this, text, xml.document_element().name()).add(xml.document_element(), nullptr, 0);
  if (root().name != "svg") refuse(root(), "stands where an SVG file has <svg>; export the artwork as SVG");

  StyleSheet sheet;
  for (const Element& element : elements_) {
    if (element.name == "style") sheet.add(element, *this);
  }
  for (Element& element : elements_) element.declarations = sheet.declarations_for(element, *this);
}

const Element* Document::find(std::string_view address, const Element& user) {
  if (!address.starts_with('#')) {
    warn(user, fmt::format("names {}, but an SVG never makes wobble read another file; embed it", quote(address)));
    return nullptr;
  }
  const auto found = by_id_.find(address.substr(1));
  if (found != by_id_.end()) return found->second;
  warn(user,
       fmt::format("names {}, which is not in the file; export it again, or remove the reference", quote(address)));
  return nullptr;
}

std::string Document::described(const Element& element) const {
  const std::string_view id = element.attribute("id");
  constexpr std::size_t longest = 40;
  return fmt::format("{}:{}: <{}{}>", name_, element.line, element.name.substr(0, longest),
                     id.empty() ? "" : " id=" + quote(id));
}

void Document::warn(const Element& element, std::string_view problem) {
  constexpr std::size_t most_warnings = 20;
  const auto known = std::ranges::find(warnings_, problem, &Warning::problem);
  if (known != warnings_.end()) {
    known->all.insert(&element);
  } else if (warnings_.size() < most_warnings) {
    warnings_.push_back({std::string(problem), &element, {&element}});
  }
}

void Document::warn_of_value(const Element& element, std::string_view key, std::string_view text) {
  spend(element, cost_of_mistake);
  warn(element,
       fmt::format("has the {} {}, which cannot be read and is passed over; write it as in SVG 1.1", key, quote(text)));
}

void Document::refuse(const Element& element, std::string_view problem) const {
  throw InputError(fmt::format("{} {}", described(element), problem));
}

void Document::spend(const Element& element, std::size_t bytes) {
  spent_ += std::min(bytes, max_bytes + 1);
  if (spent_ <= max_bytes) return;
  refuse(element, fmt::format("takes the drawing past {} MB, with all its copies, styles and dashes; simplify it",
                              max_bytes >> 20));
}

std::vector<std::string> Document::warnings() const {
  std::vector<std::string> texts;
  texts.reserve(warnings_.size());
  for (const auto& [problem, first, all] : warnings_) {
    const std::string others = all.size() > 1 ? fmt::format(", like {} more,", all.size() - 1) : "";
    texts.push_back(fmt::format("{}{} {}", described(*first), others, problem));
  }
  return texts;
}

}  // namespace wobble::svg
