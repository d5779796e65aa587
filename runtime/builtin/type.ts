// Type descriptors. Each is built on first use, and identical types share one.

/** The values of Go's reflect.Kind. */
export const Kind = {
  Bool: 1, Int: 2, Int8: 3, Int16: 4, Int32: 5, Int64: 6,
  Uint: 7, Uint8: 8, Uint16: 9, Uint32: 10, Uint64: 11, Uintptr: 12,
  Float32: 13, Float64: 14, Complex64: 15, Complex128: 16,
  Array: 17, Chan: 18, Func: 19, Interface: 20, Map: 21, Pointer: 22, Slice: 23,
  String: 24, Struct: 25, UnsafePointer: 26,
} as const

export interface StructClass {
  new (): any
  /** Its descriptor, once that is built. */
  $described?: Type
  equal?(a: any, b: any): boolean
  hash?(a: any): number
  /** Whether an element of this type is replaced, and never changed in place. */
  sharedAsElement?: boolean
}

export interface FieldSpec {
  name: string
  type: Type
  /** The import path, if the name is unexported. */
  pkg?: string
  key?: string
  tag?: string
  embedded?: boolean
}

export type Field = Readonly<Required<FieldSpec>>

export type MethodTable = Record<string, Function | null>

export interface TypeSpec {
  name?: string
  pkg?: string
  methods?: () => MethodTable
  pointerMethods?: () => MethodTable
  signatures?: () => Type[]
  pointerSignatures?: () => Type[]
  /** For a struct. */
  class?: () => StructClass
  fields?: () => FieldSpec[]
  /** For an interface. */
  text?: string
  keys?: string[]
  packages?: string[]
}

/** A value in an interface, unless it is plain or a pointer to a struct. */
export interface Box<T> {
  readonly $type: Type
  readonly $value: T
}

/** Types without methods share one class, which keeps type tests fast. */
class PlainBox implements Box<unknown> {
  declare readonly $type: Type
  declare readonly $value: unknown

  constructor(type: Type, value: unknown) {
    this.$type = type
    this.$value = value
  }
}

let typeCount = 0

export class Type {
  /** Dense, in order of creation. */
  readonly id: number = typeCount++
  kind: number
  spec: TypeSpec
  /** As reflect spells it, or empty for an unnamed type. */
  readonly name: string
  readonly pkg: string
  elem: Type | null = null
  key: Type | null = null
  /** An array's length, or a channel's reflect.ChanDir. */
  length: number = 0
  params: Type[] = []
  results: Type[] = []
  variadic: boolean = false
  /** The keys of the method set, in reflect's order. */
  keys: string[] = []
  methods: MethodTable | null = null
  /** For a struct. */
  class: StructClass | null = null
  /** For a pointer to a struct: the class whose objects need no box. */
  unboxed: StructClass | null = null
  /**
   * Puts a value of this type in an interface. Each type has its own function,
   * so that a call of it can be inlined with the class of the box known.
   */
  box: (value: unknown) => any = (value) => new PlainBox(this, value)
  /** For an interface: by type id, 1 if it implements this and 0 if not. */
  readonly verdicts: number[] = []
  pointer: Type | null = null
  /** Package reflect's own record of this type. */
  mirror: unknown = null
  private cachedFields: Field[] | null = null

  constructor(kind: number, spec: TypeSpec) {
    this.kind = kind
    this.spec = spec
    this.name = spec.name ?? ""
    this.pkg = spec.pkg ?? ""
    this.keys = spec.keys ?? this.keys
    this.class = spec.class?.() ?? null
    if (this.class !== null) this.class.$described ??= this
  }

  get fields(): Field[] {
    return (this.cachedFields ??= (this.spec.fields?.() ?? []).map(completeField))
  }
}

function completeField({ name, type, pkg = "", key = name, tag = "", embedded = false }: FieldSpec): Field {
  return { name, type, pkg, key, tag, embedded }
}

function defineMethods(prototype: object, type: Type): void {
  const define = (key: string, value: unknown) =>
    Object.defineProperty(prototype, key, { value, writable: true, configurable: true })
  define("$type", type)
  for (const key of type.keys) if (type.methods![key] !== null) define(key, type.methods![key])
}

function installMethods(type: Type, methods: MethodTable | undefined): void {
  if (methods !== undefined) {
    type.methods = methods
    type.keys = Object.keys(methods)
    class Box {
      declare readonly $type: Type
      declare readonly $value: unknown

      constructor(value: unknown) {
        this.$value = value
      }
    }
    defineMethods(Box.prototype, type)
    type.box = (value) => new Box(value)
  }
  const { unboxed, box } = type
  if (unboxed !== null) {
    defineMethods(unboxed.prototype, type)
    type.box = (pointer) => (pointer instanceof unboxed ? pointer : box(pointer))
  }
}

export function lazyType(build: () => Type): () => Type {
  let type: Type | null = null
  return () => (type ??= build())
}

function basicType(kind: number, name: string): () => Type {
  return lazyType(() => {
    const type = new Type(kind, { name, pkg: kind === Kind.UnsafePointer ? "unsafe" : "" })
    if (kind === Kind.Bool || kind === Kind.Int || kind === Kind.String) type.box = (value) => value
    return type
  })
}

export const boolType = /*@__PURE__*/ basicType(1, "bool")
export const intType = /*@__PURE__*/ basicType(2, "int")
export const int8Type = /*@__PURE__*/ basicType(3, "int8")
export const int16Type = /*@__PURE__*/ basicType(4, "int16")
export const int32Type = /*@__PURE__*/ basicType(5, "int32")
export const int64Type = /*@__PURE__*/ basicType(6, "int64")
export const uintType = /*@__PURE__*/ basicType(7, "uint")
export const uint8Type = /*@__PURE__*/ basicType(8, "uint8")
export const uint16Type = /*@__PURE__*/ basicType(9, "uint16")
export const uint32Type = /*@__PURE__*/ basicType(10, "uint32")
export const uint64Type = /*@__PURE__*/ basicType(11, "uint64")
export const uintptrType = /*@__PURE__*/ basicType(12, "uintptr")
export const float32Type = /*@__PURE__*/ basicType(13, "float32")
export const float64Type = /*@__PURE__*/ basicType(14, "float64")
export const complex64Type = /*@__PURE__*/ basicType(15, "complex64")
export const complex128Type = /*@__PURE__*/ basicType(16, "complex128")
export const stringType = /*@__PURE__*/ basicType(24, "string")
export const unsafePointerType = /*@__PURE__*/ basicType(26, "unsafe.Pointer")
export const anyType = /*@__PURE__*/ interfaceType({ text: "interface {}", keys: [] })

// A component may be a named type that is still being built, so the functions
// for unnamed types use nothing of one but its identity and its spec.
const unnamed = /*@__PURE__*/ new Map<string, Type>()

function unnamedType(kind: number, identity: string, parts: Partial<Type>, spec: TypeSpec = {}): Type {
  const key = `${kind} ${identity}`
  let type = unnamed.get(key)
  if (type === undefined) unnamed.set(key, (type = Object.assign(new Type(kind, spec), parts)))
  return type
}

export function sliceType(elem: Type): Type {
  return unnamedType(Kind.Slice, `${elem.id}`, { elem })
}

export function arrayType(elem: Type, length: number): Type {
  return unnamedType(Kind.Array, `${elem.id} ${length}`, { elem, length })
}

export function mapType(key: Type, elem: Type): Type {
  return unnamedType(Kind.Map, `${key.id} ${elem.id}`, { key, elem })
}

export function chanType(elem: Type, dir: number): Type {
  return unnamedType(Kind.Chan, `${elem.id} ${dir}`, { elem, length: dir })
}

export function funcType(params: Type[], results: Type[], variadic: boolean = false): Type {
  const ids = (types: Type[]) => types.map((type) => type.id)
  return unnamedType(Kind.Func, `${ids(params)} ${ids(results)} ${variadic}`, { params, results, variadic })
}

export function pointerType(elem: Type): Type {
  return elem.pointer ?? newPointerType(elem)
}

function newPointerType(elem: Type): Type {
  const type = (elem.pointer = new Type(Kind.Pointer, { signatures: () => elem.spec.pointerSignatures?.() ?? [] }))
  type.elem = elem
  if (elem.class !== null && !Object.hasOwn(elem.class.prototype, "$type")) {
    type.unboxed = elem.class
    Object.defineProperty(elem.class.prototype, "$value", {
      get() {
        return this
      },
    })
  }
  installMethods(type, elem.spec.pointerMethods?.())
  return type
}

/** A named type that is neither a struct nor an interface. */
export function namedType(spec: TypeSpec & { underlying: () => Type }): () => Type {
  let type: Type | null = null
  const build = () => {
    // The underlying type may refer back to this one.
    type = new Type(0, spec)
    const { kind, elem, key, length, params, results, variadic } = spec.underlying()
    installMethods(Object.assign(type, { kind, elem, key, length, params, results, variadic }), spec.methods?.())
    return type
  }
  return () => type ?? build()
}

export function structType(spec: TypeSpec & { class: () => StructClass; fields: () => FieldSpec[] }): () => Type {
  return lazyType(() => {
    const type = spec.name === undefined ? unnamedStructType(spec) : new Type(Kind.Struct, spec)
    if (type.spec !== spec && type.spec.pointerMethods === undefined && spec.pointerMethods !== undefined) {
      // reflect.StructOf made the type before the program first named it.
      type.spec = spec
      if (type.pointer !== null) installMethods(type.pointer, spec.pointerMethods())
    }
    if (type.methods === null) installMethods(type, spec.methods?.())
    return type
  })
}

function unnamedStructType(spec: TypeSpec): Type {
  const parts = spec.fields!().map(completeField).map((f) => [f.name, f.pkg, f.type.id, f.tag, f.embedded])
  return unnamedType(Kind.Struct, JSON.stringify(parts), {}, spec)
}

export function interfaceType(spec: TypeSpec & { keys: string[] }): () => Type {
  return lazyType(() =>
    spec.name === undefined ? unnamedType(Kind.Interface, `${spec.keys}`, {}, spec) : new Type(Kind.Interface, spec),
  )
}
