#include "scene/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/loan.hpp"
#include "base/text.hpp"
#include "kinds/common/repeat.hpp"
#include "kinds/group/group_spec.hpp"

namespace wobble {
namespace {

const Kind& kind_of(const Node& object, const Reader& reader) {
  std::vector<std::string_view> names;
  const Node* type = object.find("type");
  for (const Kind& kind : kinds()) {
    if (type != nullptr && types::is_word(*type, kind.name())) return kind;
    names.emplace_back(kind.name());
  }
  if (!object.is_map()) reader.refuse(object, "a list of maps such as {type: ball}");
  if (type == nullptr || !type->is_scalar()) {
    throw Diagnostic(object.place, fmt::format("this object needs a 'type': {}", one_of(names)));
  }
  throw Diagnostic(type->place, fmt::format("unknown type {}; {}", quote(type->text), suggestion(type->text, names)));
}

/// Whether two copies differ only in where, when and in what colour they are.
bool have_as_many_parts(const Node& one, const Node& other) {
  constexpr std::array<std::string_view, 10> free_keys{"name", "position", "angle",  "velocity", "start",
                                                       "end",  "fill",     "stroke", "opacity",  "repeat"};
  if (one.children.size() != other.children.size()) return false;
  for (std::size_t entry = 0; entry < one.entry_count(); ++entry) {
    if (&one.value(entry) == &other.value(entry)) continue;
    const Node& key = one.key(entry);
    const bool is_route = types::is_word(key, "position") && one.value(entry).is_map();
    const auto is_key = [&](std::string_view word) { return types::is_word(key, word); };
    if (&key != &other.key(entry) || is_route || std::ranges::none_of(free_keys, is_key)) return false;
  }
  return true;
}

/// Reads each object with what it takes from the groups round it.
class ObjectReader {
 public:
  explicit ObjectReader(Reader& reader) : reader_(reader), listed_(reader.names.objects()), scene_(reader.context) {}

  std::vector<SceneObject> read_all() {
    objects_.reserve(listed_.size());
    read_between(0, listed_.size(), nullptr, {});
    reader_.context = scene_;
    // Ids are places in the whole list, so with a gap in it none can be trusted.
    if (objects_.size() < listed_.size()) objects_.clear();
    std::vector<SceneObject> objects;
    objects.reserve(objects_.size());
    for (const auto& [kind, spec] : objects_) objects.push_back({kind, spec});
    return objects;
  }

  std::vector<std::shared_ptr<ObjectSpec>> read_again(const ObjectSpec& model, const ObjectLibrary::Request& request) {
    const ListedObject& object = listed_[index_of(request.model)];
    Nesting nesting = model.group != nullptr ? static_cast<const GroupSpec&>(*model.group).inside : Nesting{};
    const Node* const start = object.node->find("start");
    const bool waits = start != nullptr && types::is_word(*start, "never");
    const double delay = nesting.delay + read_stagger(*object.node, reader_) * object.copy.value_or(0);
    nesting.shift = request.start - (waits ? delay : model.start);
    nesting.delay += nesting.shift;
    nesting.start = request.start;
    nesting.end = request.group != nullptr ? request.group->end : Aabb::endless;
    nesting.is_dormant = false;
    request_ = &request;
    read_between(index_of(request.model), object.end, nullptr, nesting);

    std::vector<std::shared_ptr<ObjectSpec>> specs;
    specs.reserve(objects_.size());
    for (auto& [kind, spec] : objects_) specs.push_back(std::move(spec));
    return specs;
  }

 private:
  void read_between(std::size_t first, std::size_t end, GroupSpec* group, const Nesting& outer) {
    for (std::size_t i = first; i < end; i = listed_[i].end) {
      const ListedObject& object = listed_[i];
      // A mistake is told once, however many copies have it.
      if (faulty_.contains(object.written)) continue;
      Nesting nesting = outer;
      std::shared_ptr<ObjectSpec> spec;
      if (!reader_.diagnostics.attempt(object.node->place, [&] {
            const std::size_t parts_before = reader_.parts();
            spec = read(i, group, nesting);
            if (request_ == nullptr) foresee_parts(i, reader_.parts() - parts_before);
          })) {
        faulty_.insert(object.written);
      }
      if (spec == nullptr || !objects_.back().first->is_group()) continue;
      auto& inner = static_cast<GroupSpec&>(*spec);
      const std::size_t mistakes_before = reader_.diagnostics.count();
      inner.open(last_id(), nesting);
      read_between(i + 1, object.end, &inner, inner.inside);
      if (reader_.diagnostics.count() == mistakes_before && faulty_.empty())
        inner.complete(Written(*object.node, reader_));
    }
  }

  /// Refuses copies that are certain to pass the limit on parts, before all that fit have been built.
  void foresee_parts(std::size_t index, std::size_t parts) {
    const ListedObject& first = listed_[index];
    const auto later = listed_.subspan(index + 1);
    const bool may_pass = reader_.parts() + parts * later.size() > Reader::max_parts;
    if (!may_pass || (!first.copy && !first.group) || !foreseen_.insert(first.written).second) return;
    const auto alike = std::ranges::count_if(later, [&](const ListedObject& other) {
      return other.written == first.written && have_as_many_parts(*first.node, *other.node);
    });
    const double more = static_cast<double>(parts) * static_cast<double>(alike);
    if (static_cast<double>(reader_.parts()) + more > Reader::max_parts) reader_.claim_parts(more, first.node->place);
  }

  std::shared_ptr<ObjectSpec> read(std::size_t index, GroupSpec* group, Nesting& nesting) {
    const ListedObject& object = listed_[index];
    const std::string& name = request_ != nullptr ? request_->names[index - index_of(request_->model)] : object.name;
    const Kind& kind = kind_of(*object.node, reader_);
    nesting.copy = object.copy.value_or(0);
    nesting.delay += read_stagger(*object.node, reader_) * nesting.copy;
    reader_.context.nesting = nesting;
    reader_.context.random = scene_.random.fork(name);
    std::shared_ptr<ObjectSpec> spec = kind.read(*object.node, reader_);
    spec->name = name;
    spec->model = static_cast<ObjectId>(index);
    spec->place = object.node->place;
    objects_.emplace_back(&kind, spec);
    if (group != nullptr) {
      group->adopt(last_id(), *spec, Written(*object.node, reader_));
    } else if (request_ != nullptr) {
      spec->is_dormant = false;
      if (request_->group != nullptr) request_->group->enclose(*spec);
    }
    return spec;
  }

  ObjectId last_id() const {
    return static_cast<ObjectId>((request_ != nullptr ? index_of(request_->id) : 0) + objects_.size() - 1);
  }

  Reader& reader_;
  std::span<const ListedObject> listed_;
  Context scene_;
  /// Null while the whole scene is read.
  const ObjectLibrary::Request* request_ = nullptr;
  std::vector<std::pair<const Kind*, std::shared_ptr<ObjectSpec>>> objects_;
  std::set<const Node*> faulty_;
  std::set<const Node*> foreseen_;
};

ObjectId leader_of(ObjectId id, const Scene& scene) {
  const auto* follow = scene.spec(id).position.as<FollowRoute>();
  const auto leader = follow != nullptr ? scene.ids_by_name.find(follow->leader) : scene.ids_by_name.end();
  return leader != scene.ids_by_name.end() ? leader->second : ObjectId::none;
}

/// A follower takes its leader's numbers as they are, which is the wrong place if a camera moves only one of the two.
void check_followers_on_screen(const Scene& scene, Diagnostics& diagnostics) {
  const CameraSpec& camera = scene.camera;
  const bool moves = camera.position || !camera.zoom.constant() || camera.zoom.at(0) != 1 || !camera.angle.constant() ||
                     camera.angle.at(0) != Angle{};
  if (!moves || !scene.context.flat()) return;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const ObjectSpec& spec = *scene.objects[i].spec;
    const ObjectId leader = leader_of(static_cast<ObjectId>(i), scene);
    if (leader == ObjectId::none || scene.spec(leader).on_screen == spec.on_screen) continue;
    diagnostics.add_once(
        spec.place, fmt::format("{} follows {}, but the camera moves only one of them; {} 'on_screen: true' {} {}",
                                quote(spec.name), quote(scene.spec(leader).name), spec.on_screen ? "remove" : "add",
                                spec.on_screen ? "from" : "to", quote(spec.name)));
  }
}

/// A depth-first topological sort: an object comes after its group and after its leader.
class SteppingOrder {
 public:
  SteppingOrder(Scene& scene, Diagnostics& diagnostics)
      : scene_(scene), diagnostics_(diagnostics), marks_(scene.objects.size()) {}

  void add(ObjectId first) {
    for (visit(first); !line_.empty();) {
      const ObjectId id = line_.back();
      if (visit(scene_.spec(id).group_id) || visit(leader_of(id, scene_))) continue;
      marks_[index_of(id)] = Mark::done;
      scene_.stepping_order.push_back(id);
      line_.pop_back();
    }
  }

 private:
  enum class Mark : std::uint8_t { unseen, under_way, done };

  /// Returns whether it has been put on the line.
  bool visit(ObjectId id) {
    if (id == ObjectId::none || marks_[index_of(id)] == Mark::done) return false;
    if (marks_[index_of(id)] == Mark::under_way) {
      report_loop(id);
      return false;
    }
    marks_[index_of(id)] = Mark::under_way;
    line_.push_back(id);
    return true;
  }

  void report_loop(ObjectId id) {
    constexpr std::size_t longest = 2000;
    std::string chain;
    for (auto link = std::ranges::find(line_, id); link != line_.end() && chain.size() < longest; ++link) {
      const ObjectId next = link + 1 != line_.end() ? link[1] : id;
      chain += quote(scene_.spec(*link).name) + (scene_.spec(*link).group_id == next ? ", which is in " : " follows ");
    }
    diagnostics_.add_once(scene_.spec(id).place, fmt::format("{}{}, in a loop; give one of them another position",
                                                             chain, quote(scene_.spec(id).name)));
  }

  Scene& scene_;
  Diagnostics& diagnostics_;
  std::vector<Mark> marks_;
  std::vector<ObjectId> line_;
};

}  // namespace

Type<std::vector<SceneObject>> objects_type() {
  std::vector<FormPtr> forms;
  for (const Kind& kind : kinds()) forms.push_back(kind.form);
  const FormPtr object = named(any_of(forms), "object", "An item of `objects`. Its `type` says which keys it takes.");
  const FormPtr form = make_form({.kind = Form::Kind::list, .parts = {object}});
  return {form, [form](const Node& node, Reader& reader) {
            types::require_list(node, reader, *form);
            return ObjectReader(reader).read_all();
          }};
}

ObjectLibrary::ObjectLibrary(Reader& reader)
    : names_(std::move(reader.names)), listed_(names_.objects()), assets_(reader.assets), counters_(reader.counters) {}

std::string ObjectLibrary::stem_of(ObjectId model) const {
  const ListedObject& object = listed_[index_of(model)];
  return object.name.substr(0, object.stem_length);
}

ObjectLibrary::Result ObjectLibrary::read(const Scene& scene, const Request& request) const {
  Diagnostics diagnostics;
  Reader reader(diagnostics, assets_);
  reader.context = scene.context;
  reader.counters = counters_;
  const std::scoped_lock lock(mutex_);
  const Loan names(names_, reader.names);
  auto specs = ObjectReader(reader).read_again(scene.spec(request.model), request);
  diagnostics.throw_if_any();
  return {std::move(specs), reader.parts()};
}

void link_objects(Scene& scene, Diagnostics& diagnostics) {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    scene.ids_by_name.emplace(scene.objects[i].spec->name, static_cast<ObjectId>(i));
  }
  check_followers_on_screen(scene, diagnostics);
  SteppingOrder order(scene, diagnostics);
  for (std::size_t i = 0; i < scene.objects.size(); ++i) order.add(static_cast<ObjectId>(i));
  const auto is_joint = [&](ObjectId id) { return !scene.spec(id).joined.empty(); };
  std::vector<ObjectId> joints;
  std::ranges::copy_if(scene.stepping_order, std::back_inserter(joints), is_joint);
  std::erase_if(scene.stepping_order, is_joint);
  scene.stepping_order.insert(scene.stepping_order.end(), joints.begin(), joints.end());
}

}  // namespace wobble
