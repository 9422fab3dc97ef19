// WGSL's expressions in GLSL or HLSL, with their line breaks.

import {
  type BinaryExpression,
  concretize,
  type DeclIdent,
  type ExpressionElem,
  elemScalar,
  type FunctionCallExpression,
  resolveTypeRef,
  type StructType,
  type Type,
  type TypeContext,
  typeOfExpr,
  vecType,
} from 'wesl/core';
import { builtinName, builtinType, type Dialect } from './dialects.ts';
import { type Modules, Untranslatable } from './modules.ts';

/** What the declaration that is being translated knows of the rest. */
export interface Names {
  of(decl: DeclIdent): string;
  ofStruct(type: StructType): string;
  ofMember(name: string): string;
  /** What stands for a field of one of our uniforms, such as `params.color`. */
  ofField(uniform: string, field: string): string;
  ofMap(map: string, sampler?: string): string;
}

const VECTOR_TESTS: Record<string, string> = {
  '==': 'equal',
  '!=': 'notEqual',
  '<': 'lessThan',
  '<=': 'lessThanEqual',
  '>': 'greaterThan',
  '>=': 'greaterThanEqual',
};

export class Expressions {
  readonly context: TypeContext;

  constructor(
    private readonly modules: Modules,
    private readonly dialect: Dialect,
    private readonly names: Names,
    private readonly src: string,
  ) {
    this.context = { bindings: modules.bindings };
  }

  typeOf(expression: ExpressionElem): Type {
    return typeOfExpr(expression, this.context);
  }

  type(type: Type): string {
    return type.kind === 'struct' ? this.names.ofStruct(type) : builtinType(type, this.dialect);
  }

  zero(type: Type): string {
    if (type.kind === 'scalar') return { bool: 'false', f32: '0.0', u32: '0u' }[type.scalar as string] ?? '0';
    if (type.kind === 'vector') return this.#splat(type, this.zero(type.elem));
    if (this.dialect.isHlsl) return `(${this.type(type)})0`;
    const parts = type.kind === 'struct' ? type.members.map((member) => this.zero(member.type)) : ['0.0'];
    return `${this.type(type)}(${parts.join(', ')})`;
  }

  /** An expression that stands alone, where a value like `wanted` is needed. A line break in it is a bare `\n`. */
  whole(expression: ExpressionElem, wanted?: Type): string {
    const scalar = wanted && elemScalar(concretize(wanted))?.scalar;
    const type = this.typeOf(expression);
    const text = this.#plain(expression);
    // WGSL turns a whole number into whatever is wanted. The others do not.
    if (elemScalar(type)?.scalar !== 'abstract-int' || !wanted || (scalar !== 'f32' && scalar !== 'u32')) return text;
    if (/^-?\d+$/.test(text)) return text + (scalar === 'f32' ? '.0' : 'u');
    const elem = { kind: 'scalar', scalar } as const;
    return `${this.type(type.kind === 'vector' ? vecType(type.size, elem) : elem)}(${text})`;
  }

  /** The same as an operand. WGSL has brackets wherever else they are needed. */
  #operand(expression: ExpressionElem, wanted?: Type): string {
    const text = this.whole(expression, wanted);
    const isCall = expression.kind === 'call-expression';
    return isCall && (text.startsWith('(') || this.#calleeOf(expression).originalName === 'select')
      ? `(${text})`
      : text;
  }

  #gap(before: { end: number }, after: { start: number }): string {
    return this.src.slice(before.end, after.start).includes('\n') ? '\n' : ' ';
  }

  #plain(expression: ExpressionElem): string {
    switch (expression.kind) {
      case 'literal':
        return literal(expression.value, this.typeOf(expression));
      case 'ref':
        return this.names.of(this.modules.meaningOf(expression.ident) as DeclIdent);
      case 'parenthesized-expression':
        return `(${this.whole(expression.expression)})`;
      case 'component-expression':
        return `${this.#operand(expression.base)}[${this.whole(expression.access)}]`;
      case 'component-member-expression': {
        const { base, access } = expression;
        const decl = base.kind === 'ref' ? this.modules.meaningOf(base.ident) : undefined;
        if (decl?.isGlobal && /^(params|live|frame|lights)$/.test(decl.originalName))
          return this.names.ofField(decl.originalName, access.name);
        const isStruct = this.typeOf(base).kind === 'struct';
        return `${this.#operand(base)}.${isStruct ? this.names.ofMember(access.name) : access.name}`;
      }
      case 'unary-expression': {
        const [sign, operand] = [expression.operator.value, this.#operand(expression.expression)];
        if (sign === '&' || sign === '*') throw new Untranslatable('it uses a pointer');
        if (sign === '!' && !this.dialect.isHlsl && this.typeOf(expression).kind === 'vector') return `not(${operand})`;
        return operand.startsWith(sign) ? `${sign}(${operand})` : sign + operand;
      }
      case 'binary-expression':
        return this.#binary(expression);
      case 'call-expression':
        return this.#call(expression);
      default:
        throw new Untranslatable('it uses a type as a value');
    }
  }

  #binary(expression: BinaryExpression): string {
    const { left, right, operator } = expression;
    const [sign, leftType, rightType] = [operator.value, this.typeOf(left), this.typeOf(right)];
    const [a, b] = [this.#operand(left, rightType), this.#operand(right, leftType)];
    const { isHlsl } = this.dialect;
    const kinds = [leftType.kind, rightType.kind];
    const scalar = elemScalar(concretize(this.typeOf(expression)))?.scalar;
    if (isHlsl && sign === '*' && kinds.includes('matrix') && !kinds.includes('scalar')) return `mul(${b}, ${a})`;
    if (!isHlsl && kinds.includes('vector') && VECTOR_TESTS[sign]) return `${VECTOR_TESTS[sign]}(${a}, ${b})`;
    // GLSL's `mod` rounds down, where WGSL rounds towards zero.
    if (sign === '%' && scalar === 'f32') return isHlsl ? `fmod(${a}, ${b})` : `(${a} - (${b}) * trunc(${a} / (${b})))`;
    if ((sign === '&' || sign === '|') && scalar === 'bool') {
      if (kinds.includes('vector')) throw new Untranslatable(`it uses ${sign} on vectors of bool`);
      return `${a} ${sign}${sign} ${b}`;
    }
    return `${a}${this.#gap(left, right)}${sign} ${b}`;
  }

  #calleeOf({ function: callee }: FunctionCallExpression) {
    return callee.kind === 'type' ? callee.name : callee.ident;
  }

  #list(given: ExpressionElem[], wanted: (index: number) => Type | undefined): string {
    const gap = (index: number) =>
      index ? `,${this.#gap(given[index - 1] as ExpressionElem, given[index] as ExpressionElem)}` : '';
    return given.map((argument, index) => gap(index) + this.whole(argument, wanted(index))).join('');
  }

  #call(call: FunctionCallExpression): string {
    const [callee, given, type] = [this.#calleeOf(call), call.arguments, this.typeOf(call)];
    const [name, decl] = [callee.originalName, this.modules.meaningOf(callee)];
    if (decl?.declElem?.kind === 'fn') {
      const types = decl.declElem.params.map(({ name }) => name.typeRef && resolveTypeRef(name.typeRef, this.context));
      return `${this.names.of(decl)}(${this.#list(given, (index) => types[index])})`;
    }
    if (decl || /^(f32|i32|u32|bool|vec\d|mat\d|array)/.test(name)) return this.#construct(type, given);
    if (name === 'select') return this.#select(given, type);
    if (name.startsWith('texture')) return this.#sample(name, given);
    return `${builtinName(name, this.dialect)}(${this.#list(given, () => type)})`;
  }

  #construct(type: Type, given: ExpressionElem[]): string {
    const [name, [first]] = [this.type(type), given];
    if (!first) return this.zero(concretize(type));
    if (type.kind === 'struct')
      return `${this.dialect.isHlsl ? 'new_' : ''}${name}(${this.#list(given, (index) => type.members[index]?.type)})`;
    if (type.kind === 'vector' && given.length === 1 && this.typeOf(first).kind === 'scalar')
      return this.#splat(type, this.whole(first, type));
    if (type.kind !== 'matrix' || given.length <= type.cols) return `${name}(${this.#list(given, () => type)})`;
    // Godot builds a matrix only from columns.
    const column = (index: number) =>
      this.#construct(vecType(type.rows, type.elem), given.slice(index * type.rows, (index + 1) * type.rows));
    return `${name}(${Array.from({ length: type.cols }, (_, index) => column(index)).join(', ')})`;
  }

  #splat(type: Type & { size: number }, value: string): string {
    const name = this.type(type);
    if (!this.dialect.isHlsl) return `${name}(${value})`;
    return /^-?[\w.]+$/.test(value) ? `${name}(${Array(type.size).fill(value).join(', ')})` : `(${name})(${value})`;
  }

  #select(given: ExpressionElem[], type: Type): string {
    const [otherwise, then, test] = given as [ExpressionElem, ExpressionElem, ExpressionElem];
    if (this.typeOf(test).kind === 'vector' && !this.dialect.isHlsl)
      return `mix(${this.#list(given, (index) => (index < 2 ? type : undefined))})`;
    const gap = this.#gap(otherwise, test);
    return `${this.#operand(test)}${gap}? ${this.#operand(then, type)}${gap}: ${this.#operand(otherwise, type)}`;
  }

  #sample(name: string, [texture, sampler, ...rest]: ExpressionElem[]): string {
    const [own, wrap] = [texture, sampler].map((given) => {
      const decl = given?.kind === 'ref' ? this.modules.meaningOf(given.ident) : undefined;
      return decl?.isGlobal ? decl.originalName : undefined;
    });
    if (!own) throw new Untranslatable('it hands a texture to a function');
    const { isHlsl } = this.dialect;
    if (name === 'textureDimensions')
      return isHlsl ? `size_of(${this.names.ofMap(own)})` : `uvec2(textureSize(${this.names.ofMap(own)}, 0))`;
    const [read, map] = [builtinName(name, this.dialect), this.names.ofMap(own, wrap)];
    const [uv, ...more] = rest.map((given) => this.whole(given, { kind: 'scalar', scalar: 'f32' }));
    const text = isHlsl
      ? `${map}.${read}(${[`sampler${map}`, `flipped(${uv})`, ...more].join(', ')})`
      : `${read}(${[map, uv, ...more].join(', ')})`;
    return this.dialect.decode(own, text);
  }
}

function literal(text: string, type: Type): string {
  if (elemScalar(concretize(type))?.scalar !== 'f32') return text.replace(/i$/, '');
  if (/^0x/i.test(text)) throw new Untranslatable(`it uses the number ${text}`);
  return text.replace(/f$/, '').replace(/^\d+$/, '$&.0');
}
