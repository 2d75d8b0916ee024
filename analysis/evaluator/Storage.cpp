// Buffers, loads and stores.
#include "analysis/evaluator/Machine.h"
#include "analysis/terms/Polynomial.h"

using namespace clang;

namespace cudalint {

/// A buffer with more stored values than this is an array of data.
static constexpr size_t kMaxCells = 160;
/// A single struct may have more.
static constexpr size_t kMaxFields = 640;
/// A table up to this long is looked up exactly at an index that is not constant.
static constexpr size_t kMaxTable = 32;

static size_t maxCellsOf(const Buffer& buffer) {
  const QualType type = QualType::getFromOpaquePtr(buffer.elementType);
  return !type.isNull() && type->isRecordType() &&
                 constantOf(buffer.size).value_or(buffer.elementSize) == buffer.elementSize
             ? kMaxFields
             : kMaxCells;
}

Buffer& Machine::allocate(Space space, Term size, QualType element, Site site, Fill::Kind fill) {
  if (!element.isNull()) element = astOf(element).getBaseElementType(element);
  Buffer& buffer = program.buffers.emplace_back(
      Buffer{.id = unsigned(program.buffers.size()),
             .space = space,
             .size = size,
             .origin = occurrence(site),
             .elementSize = unsigned(std::max<int64_t>(sizeOf(element), 1)),
             .elementType = element.getAsOpaquePtr()});
  Fill first = freshFill(fill);
  buffer.firstVersion = first.version;
  first.isFirst = space == Space::Host && (fill == Fill::Data || fill == Fill::Unset);
  state.memory.set(buffer.id, llvm::makeIntrusiveRefCnt<Contents>(first));
  return buffer;
}

Buffer& Machine::declare(QualType type, Site site, Fill::Kind fill) {
  const int64_t size = sizeOf(type);
  Buffer& buffer = allocate(kernel != nullptr ? Space::Local : Space::Host,
                            size > 0 ? terms.constant(size) : nullptr, type, site, fill);
  buffer.isVariable = true;
  buffer.isParameter = isa_and_nonnull<ParmVarDecl>(site.decl);
  owned.push_back({buffer.id, {}});
  if (const auto* named = dyn_cast_or_null<NamedDecl>(site.decl))
    buffer.name = named->getNameAsString();
  return buffer;
}

Value Machine::external(QualType pointee, std::string name, Site site) {
  // The host reads a caller's struct as more parameters. All else that it points to is data.
  const bool isParameters = kernel == nullptr && !pointee.isNull() && pointee->isRecordType();
  Buffer& buffer =
      allocate(Space::External, nullptr, pointee, site, isParameters ? Fill::Input : Fill::Data);
  buffer.name = std::move(name);
  makeInitial(buffer);
  return pointerTo(buffer);
}

void Machine::makeInitial(const Buffer& buffer) {
  if (const Contents* contents = state.memory.find(buffer.id))
    initial_[buffer.id] = llvm::makeIntrusiveRefCnt<Contents>(*contents);
  state.memory.erase(buffer.id);
  if (escaped_.erase(buffer.id)) markEscaped(buffer);
}

void Machine::resetMemory() {
  state = {};
  initial_.clear();
  escaped_.clear();
  escapedInitial_.clear();
  owned.clear();
  scattered.clear();
  forgotten.clear();
  standIns_.clear();
  lateAccesses.clear();
  calledOutOfSight_ = false;
  Buffer& ordinal =
      allocate(Space::Host, terms.constant(sizeof(int)), ast.IntTy, {}, Fill::Unknown);
  ordinal.isVariable = true;
  currentDevice = pointerTo(ordinal);
  store(currentDevice, ast.IntTy, Value::integer(program.currentDevice));
  makeInitial(ordinal);
}

const Contents* Machine::contentsIn(const Memory& memory, unsigned buffer) const {
  if (const Contents* contents = memory.find(buffer)) return contents;
  const auto initial = initial_.find(buffer);
  return initial == initial_.end() ? nullptr : initial->second.get();
}

Contents& Machine::edit(const Buffer& buffer) {
  if (state.memory.find(buffer.id) == nullptr) {
    const Contents* initial = contentsIn(state.memory, buffer.id);
    state.memory.set(buffer.id,
                     initial ? llvm::makeIntrusiveRefCnt<Contents>(*initial)
                             : llvm::makeIntrusiveRefCnt<Contents>(freshFill(Fill::Unknown)));
  }
  return *state.memory.edit(buffer.id);
}

bool Machine::isContended(const Buffer& buffer) const {
  return kernel != nullptr && buffer.space != Space::Local;
}

/// A pointer in a device variable that the host has set out of sight points to some buffer, which
/// may be any other.
static bool isSetOutOfSight(const Buffer& buffer, Fill fill) {
  return fill.kind == Fill::Data && buffer.isVariable &&
         (buffer.space == Space::Device || buffer.space == Space::Constant);
}

/// One stand-in for each thread's own entry would make the threads seem to share it.
static bool hasStandIn(Fill fill, Term offset, bool isInKernel) {
  return fill.pointsToLike != nullptr && (!isInKernel || fill.pointsToLike->space == Space::Host ||
                                          !dependsOn(offset, Coordinate | Counter | kUnprovable));
}

Value Machine::readFill(const Buffer& buffer, Fill fill, Term offset, Scalar scalar) {
  if (fill.kind == Fill::Zero) return zero(scalar);
  if (scalar.kind == Value::Pointer && hasStandIn(fill, offset, kernel != nullptr))
    return entryOf(fill, offset);
  const std::optional<Wide> place = constantOf(offset);
  const bool isLink =
      kernel != nullptr && scalar.kind == Value::Pointer && isSetOutOfSight(buffer, fill);
  if (isLink) kernel->usesUnknownPointer = true;
  const bool isNamed = place && (fill.kind == Fill::Input || fill.kind == Fill::Unset || isLink);
  const std::tuple key(fill.version, isNamed ? int64_t(*place) : -1,
                       (scalar.kind * 256U) + (scalar.type.bits * 2U) + scalar.type.isSigned);
  Value known = fillValues_.lookup(key);
  if (known.kind == Value::None) {
    Symbol symbol{.kind = fill.kind == Fill::Unknown ? Unknown : Data,
                  .type = scalar.type,
                  .buffer = buffer.id,
                  .isForeign = fill.kind == Fill::Unknown && !fill.hidesComputed &&
                               kernel == nullptr && !buffer.isParameter};
    QualType pointee;
    if (isNamed) {
      symbol.name = buffer.name;
      symbol.site = buffer.origin.site;
      if (const std::optional<Leaf> leaf =
              leafAt(QualType::getFromOpaquePtr(buffer.elementType), int64_t(*place))) {
        // Of the library's own fields, only a container's count and an optional's flag are read as
        // a number.
        const bool isCount =
            leaf->path.empty() && leaf->offset > 0 && scalar.kind == Value::Integer;
        symbol.name += !isCount ? leaf->path : scalar.type == kBool ? ".has_value()" : ".size()";
        pointee = leaf->type->getPointeeType();
      } else if (buffer.elementSize > 1 && *place >= buffer.elementSize) {
        symbol.name += "[" + std::to_string(int64_t(*place) / buffer.elementSize) + "]";
      }
      if (fill.kind == Fill::Unset) symbol.kind = Unset;
      if (fill.kind == Fill::Input && scalar.kind == Value::Integer) {
        symbol.kind = Input;
        symbol.meaning = Meaning::Parameter;
      }
    }
    if (isNamed && (fill.kind == Fill::Input || isLink) && scalar.kind == Value::Pointer)
      known = external(pointee, symbol.name, symbol.site);
    else
      known = {scalar.kind, terms.fresh(std::move(symbol)),
               scalar.kind == Value::Pointer ? terms.constant(0) : nullptr};
    fillValues_[key] = known;
  }
  if (!isNamed) known.term = terms.apply(known.term->symbol, offset);
  return known;
}

Value Machine::read(const Buffer& buffer, const Contents& contents, int64_t offset, Scalar scalar) {
  const Cell* cell = contents.find(offset, scalar.size);
  if (cell == nullptr) return readFill(buffer, contents.fill, terms.constant(offset), scalar);
  if (cell->offset > offset || cell->end() < offset + scalar.size) return unknown(scalar);
  if (!cell->hasValue()) return readFill(buffer, cell->fill, terms.constant(offset), scalar);
  if (cell->size != scalar.size) return unknown(scalar);
  if (isContended(buffer)) trusted.insert(&buffer);
  const Value& value = cell->value;
  if (value.kind == Value::Integer && scalar.kind == Value::Integer)
    return cell->scalar.type == scalar.type ? value
                                            : Value::integer(terms.cast(scalar.type, value.term));
  // Integers such as CUdeviceptr and uintptr_t hold pointers.
  if (value.kind == scalar.kind || (value.kind == Value::Pointer && scalar.kind == Value::Integer))
    return value;
  return unknown(scalar);
}

Value Machine::readAnywhere(const Buffer& buffer, const Contents& contents, Term offset,
                            Scalar scalar) {
  if (contents.cells.empty()) return readFill(buffer, contents.fill, offset, scalar);
  const bool isTable =
      contents.cells.size() <= kMaxTable && scalar.kind != Value::Real &&
      constantOf(buffer.size) == Wide(contents.cells.size()) * scalar.size &&
      llvm::all_of(contents.cells, [&](const Cell& cell) { return cell.scalar == scalar; });
  if (!isTable) {
    for (const Cell& cell : contents.cells) escape(cell.value);
    return isContended(buffer)
               ? readFill(buffer, {.kind = Fill::Data, .version = contents.fill.version}, offset,
                          scalar)
               : unknown(scalar, Data);
  }
  if (isContended(buffer)) trusted.insert(&buffer);
  // An index outside the table is a fault of its own, so what it would read does not matter.
  Value value = contents.cells.front().value;
  for (const Cell& cell : llvm::drop_begin(contents.cells))
    value = select(terms.equal(offset, cell.offset), cell.value, value);
  return value;
}

Value Machine::load(const Value& address, Scalar scalar, Site site) {
  if (scalar.kind == Value::None) return {};
  const std::span<Access> facts = recordAccess(Access::Read, address, scalar.size, site);
  Value result;
  for (const auto [buffer, condition] : program.targetsOf(address)) {
    const Contents* contents = buffer ? contentsIn(state.memory, buffer->id) : nullptr;
    Value value;
    if (contents == nullptr)
      value = unknown(scalar);
    else if (auto offset = constantOf(address.second))
      value = read(*buffer, *contents, int64_t(*offset), scalar);
    else
      value = readAnywhere(*buffer, *contents, address.second, scalar);
    result = result.kind == Value::None ? value : select(condition, value, result);
  }
  if (result.kind == Value::None) result = unknown(scalar);
  if (result.kind == Value::Pointer && kernel == nullptr) result = onPath(result);
  for (unsigned i = 0; site && kernel != nullptr && i < kernel->reads.size(); ++i)
    kernel->reads[i] |= result.term->plain == program.coordinate(i);
  for (Access& fact : facts) fact.value = result.term;
  return result;
}

void Machine::store(const Value& address, Scalar scalar, const Value& given, Site site) {
  if (scalar.kind == Value::None) return;
  const Value value = given.kind == Value::None ? unknown(scalar) : given;
  if (site && isRecording())
    recordAccess(Access::Write, address, scalar.size, site, kernel ? token(value) : nullptr);
  for (const auto [buffer, condition] : program.targetsOf(address)) {
    const std::optional<Wide> offset = constantOf(address.second);
    if (buffer == nullptr) {
      escape(value);
      forgetEscaped();
    } else if (isContended(*buffer)) {
      escape(value);
      Contents& contents = edit(*buffer);
      if (offset && contents.find(int64_t(*offset), scalar.size) != nullptr)
        contents.put(
            {.offset = int64_t(*offset), .size = scalar.size, .fill = freshFill(Fill::Data)},
            freshFill(Fill::Data));
      scramble(*buffer);
    } else if (!offset || edit(*buffer).cells.size() >= maxCellsOf(*buffer) || buffer->isStandIn) {
      storeAnywhere(*buffer, address.second, value);
    } else {
      const Value merged =
          isTrue(condition)
              ? value
              : select(condition, value, read(*buffer, edit(*buffer), int64_t(*offset), scalar));
      edit(*buffer).put({int64_t(*offset), scalar.size, scalar, merged}, freshFill(Fill::Unknown));
    }
  }
}

void Machine::scramble(const Buffer& buffer) {
  Contents& contents = edit(buffer);
  llvm::erase_if(contents.cells,
                 [](const Cell& cell) { return cell.value.kind != Value::Pointer; });
  contents.fill = freshFill(Fill::Data);
}

void Machine::forgetPointersUnder(const Access& store) {
  if (store.size < sizeof(void*) || !isGlobal(*store.buffer)) return;
  const Contents* contents = contentsIn(state.memory, store.buffer->id);
  if (contents == nullptr || contents->cells.empty()) return;
  const std::optional<Wide> offset = constantOf(store.offset);
  std::vector<Value> replaced;
  llvm::erase_if(edit(*store.buffer).cells, [&](const Cell& cell) {
    if (offset && (cell.end() <= *offset || cell.offset >= *offset + store.size)) return false;
    replaced.push_back(cell.value);
    return true;
  });
  for (const Value& pointer : replaced) escape(pointer);
}

void Machine::refill(const Value& target, Term bytes, Fill::Kind fill) {
  for (const auto [buffer, condition] : program.targetsOf(target)) {
    if (buffer == nullptr) {
      forgetEscaped();
      continue;
    }
    const std::optional<Wide> offset = constantOf(target.second);
    const std::optional<Wide> size = constantOf(bytes);
    const bool isCertain = isTrue(condition) && offset && size && !isContended(*buffer);
    const Fill fresh = freshFill(fill == Fill::Zero && !isCertain ? Fill::Data : fill);
    Contents& contents = edit(*buffer);
    const bool isWhole = offset == 0 && size == constantOf(buffer->size);
    // A write that overruns a variable is a fault of its own, and a pointer there is not leaked
    // too.
    const bool overruns =
        offset && size && constantOf(buffer->size).value_or(Range::kLimit) < *offset + *size;
    if (offset && size && !isWhole && !overruns && contents.cells.size() < maxCellsOf(*buffer)) {
      if (*size > 0 && *size < Range::of(kLong).high / 2)
        contents.put({.offset = int64_t(*offset), .size = int64_t(*size), .fill = fresh},
                     freshFill(Fill::Unknown));
      continue;
    }
    const llvm::SmallVector<Cell, 1> lost = std::exchange(contents.cells, {});
    contents.fill = fresh.kind == Fill::Zero && !isWhole ? freshFill(Fill::Data) : fresh;
    if (!isWhole || !isCertain || fill == Fill::Unknown)
      for (const Cell& cell : lost) escape(cell.value);
  }
}

void Machine::copyBytes(const Value& target, const Value& source, Term bytes) {
  llvm::SmallVector<Cell> copied;
  const auto sources = program.targetsOf(source);
  const std::optional<Wide> from = constantOf(source.second);
  const std::optional<Wide> size = constantOf(bytes);
  for (const auto [buffer, condition] : sources)
    if (const Contents* contents = buffer ? contentsIn(state.memory, buffer->id) : nullptr)
      for (const Cell& cell : contents->cells) {
        if (!from || !size || sources.size() > 1)
          escape(cell.value);
        else if (cell.hasValue() && cell.offset >= *from && cell.end() <= *from + *size)
          copied.push_back(cell);
      }
  // A number that code out of sight has set is still the same number in its copy.
  if (const Buffer* variable = sources.size() == 1 ? sources[0].buffer : nullptr;
      copied.empty() && kernel == nullptr && variable != nullptr && variable->isVariable &&
      variable->space == Space::Host && from == 0 && size == constantOf(variable->size))
    if (const Scalar scalar = scalarOf(QualType::getFromOpaquePtr(variable->elementType));
        scalar.kind == Value::Integer && size == scalar.size)
      copied.push_back({0, scalar.size, scalar, load(source, scalar)});
  const Contents* whole = sources.size() == 1 && sources[0].buffer != nullptr
                              ? contentsIn(state.memory, sources[0].buffer->id)
                              : nullptr;
  const Buffer* like =
      whole != nullptr && whole->cells.empty() ? whole->fill.pointsToLike : nullptr;
  refill(target, bytes, Fill::Data);
  if (const Buffer* table = like != nullptr ? wholeAllocation(target) : nullptr;
      table != nullptr && bytes != nullptr && areEquivalent(table->size, bytes))
    edit(*table).fill.pointsToLike = like;
  for (const Cell& cell : copied)
    store(advance(target, cell.offset - int64_t(from.value_or(0))), cell.scalar, cell.value);
}

bool Machine::copyWhole(const Value& target, const Value& source, int64_t size) {
  auto wholeOf = [&](const Value& pointer, bool needsSize) -> const Buffer* {
    const Wide id = pointer.kind == Value::Pointer && isFalse(pointer.second)
                        ? constantOf(pointer.term).value_or(0)
                        : 0;
    const Buffer& buffer = program.buffers[size_t(id)];
    return id > 0 && kernel == nullptr && !buffer.isStandIn && buffer.elementSize == size &&
                   (constantOf(buffer.size) == size || (!needsSize && buffer.size == nullptr))
               ? &buffer
               : nullptr;
  };
  const Buffer* from = wholeOf(source, false);
  const Buffer* to = wholeOf(target, true);
  const Contents* contents = from != nullptr ? contentsIn(state.memory, from->id) : nullptr;
  if (to == nullptr || contents == nullptr) return false;
  state.memory.set(to->id, llvm::makeIntrusiveRefCnt<Contents>(*contents));
  return true;
}

void Machine::copyObject(const Value& target, const Value& source, QualType type) {
  llvm::SmallVector<Leaf> leaves;
  const bool isComplete = leavesOf(type, leaves);
  if (!isComplete && copyWhole(target, source, sizeOf(type))) return;
  llvm::SmallVector<Value> values;
  for (const Leaf& leaf : leaves) values.push_back(load(advance(source, leaf.offset), leaf.scalar));
  if (!isComplete)
    copyBytes(target, source, sizeOf(type) > 0 ? terms.constant(sizeOf(type)) : nullptr);
  for (const auto& [leaf, value] : llvm::zip(leaves, values))
    store(advance(target, leaf.offset), leaf.scalar, value);
}

} // namespace cudalint
