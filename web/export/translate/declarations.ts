// A function, a struct or a constant in GLSL or HLSL, with its names and comments.

import {
  type BlockElem,
  type CommentElem,
  type DeclIdent,
  type FnElem,
  filterValidElements,
  resolveTypeRef,
  type Statement,
  type StructElem,
  type Type,
  typeOfDecl,
  voidType,
} from 'wesl/core';
import type { Dialect } from './dialects.ts';
import { Expressions, type Names } from './expressions.ts';
import { type Modules, Untranslatable } from './modules.ts';

const STEP = '    ';

/** As line comments, which nothing in them can end or carry on to the next line. */
export function commentLines(text: string): string[] {
  const lines = text.replace(/^\/\*|\*\/$/g, '').split(/\r\n?|[\n\v\f\x85\u2028\u2029]/);
  return lines.map((line) => `// ${line.replace(/^\s*(\/\/[/!]? ?)?/, '')}`.replace(/[\s\\]+$|\?\?\/\s*$/, ''));
}

/** The comments that stand right above an element, with no blank line between. */
export function commentsAbove(src: string, { start, attributes }: { start: number; attributes?: { start: number }[] }) {
  const lines = src
    .slice(0, Math.min(start, attributes?.[0]?.start ?? start))
    .split('\n')
    .slice(0, -1);
  return lines.slice(lines.findLastIndex((line) => !/^\s*\/\//.test(line)) + 1).flatMap(commentLines);
}

export class Declaration {
  readonly #expressions: Expressions;
  readonly #src: string;
  /** The locals in scope, block by block. */
  readonly #scopes: Map<DeclIdent, string>[] = [];
  #returns: Type = voidType;

  constructor(
    private readonly decl: DeclIdent,
    modules: Modules,
    private readonly dialect: Dialect,
    private readonly globals: Names,
    /** A name like that one, which no global has. */
    private readonly freeName: (name: string, alsoTaken: string[]) => string,
  ) {
    this.#src = decl.srcModule.src;
    const of = (other: DeclIdent) =>
      this.#scopes.findLast((scope) => scope.has(other))?.get(other) ?? globals.of(other);
    this.#expressions = new Expressions(modules, dialect, { ...globals, of }, this.#src);
  }

  get text(): string {
    const { declElem: elem } = this.decl;
    if (elem?.kind !== 'fn' && elem?.kind !== 'struct' && elem?.kind !== 'const')
      throw new Untranslatable(`it uses ${this.decl.originalName}`);
    const name = this.globals.of(this.decl);
    const lines =
      elem.kind === 'fn'
        ? this.#function(elem, name)
        : elem.kind === 'struct'
          ? this.#struct(elem, name)
          : wrapped(`${this.dialect.isHlsl ? 'static ' : ''}${this.#simple(elem)};`);
    return [...commentsAbove(this.#src, elem), ...lines].join('\n');
  }

  #typeOf(decl: DeclIdent): Type {
    return typeOfDecl(decl, this.#expressions.context);
  }

  /** Godot lets no name hide another. */
  #declare(decl: DeclIdent): string {
    if (decl.isGlobal) return this.globals.of(decl);
    const name = this.freeName(
      decl.originalName,
      this.#scopes.flatMap((scope) => [...scope.values()]),
    );
    this.#scopes.at(-1)?.set(decl, name);
    return name;
  }

  #struct({ members }: StructElem, name: string): string[] {
    const fields = filterValidElements(members, {}).map((member) => {
      const type = this.#expressions.type(resolveTypeRef(member.typeRef, this.#expressions.context));
      return { type, name: this.globals.ofMember(member.name.name), notes: commentsAbove(this.#src, member) };
    });
    const body = fields.flatMap(({ type, name, notes }) => [...notes, `${type} ${name};`]);
    const lines = [`struct ${name} {`, ...indented(body), '};'];
    if (!this.dialect.isHlsl) return lines;
    // HLSL has no constructors.
    const [params, values] = [fields.map(({ type, name }) => `${type} ${name}`), fields.map(({ name }) => name)];
    const made = [`${name} made = { ${values.join(', ')} };`, 'return made;'];
    return [...lines, '', `${name} new_${name}(${params.join(', ')}) {`, ...indented(made), '}'];
  }

  #function({ params, returnType, body }: FnElem, name: string): string[] {
    const expressions = this.#expressions;
    this.#returns = returnType ? resolveTypeRef(returnType, expressions.context) : voidType;
    this.#scopes.push(new Map());
    const listed = filterValidElements(params, {}).map(({ name: { decl } }) => {
      return `${expressions.type(this.#typeOf(decl.ident))} ${this.#declare(decl.ident)}`;
    });
    return this.#block(`${expressions.type(this.#returns)} ${name}(${listed.join(', ')}) `, body);
  }

  #block(head: string, { body }: BlockElem): string[] {
    const comments = (given: CommentElem[] = []) =>
      given.flatMap(({ start, end }) => commentLines(this.#src.slice(start, end)));
    this.#scopes.push(new Map());
    const lines = filterValidElements(body, {}).flatMap((statement, index) => {
      const start = statement.commentsBefore?.[0]?.start ?? statement.start;
      const isApart = index > 0 && /\n\s*\n\s*$/.test(this.#src.slice(Math.max(0, start - 200), start));
      const above = [...comments(statement.commentsBefore), ...comments(statement.commentsAfter)];
      return [...(isApart ? [''] : []), ...above, ...this.#statement(statement)];
    });
    this.#scopes.pop();
    return [...wrapped(`${head}{`), ...indented(lines), '}'];
  }

  #statement(statement: Statement): string[] {
    const whole = this.#expressions.whole.bind(this.#expressions);
    switch (statement.kind) {
      case 'block':
        return this.#block('', statement);
      case 'if': {
        const lines = this.#block(`if (${whole(statement.condition)}) `, statement.body);
        if (!statement.else) return lines;
        const [first, ...rest] = this.#statement(statement.else);
        return [...lines.slice(0, -1), `} else ${first}`, ...rest];
      }
      case 'while':
        return this.#block(`while (${whole(statement.condition)}) `, statement.body);
      case 'for': {
        const { init, condition, update, body } = statement;
        this.#scopes.push(new Map());
        const parts = [init && this.#simple(init), condition && whole(condition), update && this.#simple(update)];
        const lines = this.#block(`for (${parts.join('; ')}) `, body);
        this.#scopes.pop();
        return lines;
      }
      case 'empty':
      case 'assert':
        return [];
      default:
        return statement.kind === 'assign' && statement.lhs.kind === 'phony'
          ? []
          : wrapped(`${this.#simple(statement)};`);
    }
  }

  /** A statement with no block in it, less its semicolon. */
  #simple(statement: Statement): string {
    const expressions = this.#expressions;
    switch (statement.kind) {
      case 'const':
      case 'let':
      case 'var': {
        const { ident } = statement.name.decl;
        const type = this.#typeOf(ident);
        const value = statement.init ? expressions.whole(statement.init, type) : expressions.zero(type);
        return `${statement.kind === 'const' ? 'const ' : ''}${expressions.type(type)} ${this.#declare(ident)} = ${value}`;
      }
      case 'assign': {
        const { lhs, op, rhs } = statement;
        if (
          lhs.kind === 'phony' ||
          op.value === '%=' ||
          (op.value === '*=' && expressions.typeOf(rhs).kind === 'matrix')
        )
          throw new Untranslatable(`it uses ${op.value} in that way`);
        return `${expressions.whole(lhs)} ${op.value} ${expressions.whole(rhs, expressions.typeOf(lhs))}`;
      }
      case 'increment':
      case 'decrement':
        return expressions.whole(statement.target) + (statement.kind === 'increment' ? '++' : '--');
      case 'call':
        return expressions.whole(statement.call);
      case 'return':
        return statement.value ? `return ${expressions.whole(statement.value, this.#returns)}` : 'return';
      case 'break':
      case 'continue':
      case 'discard':
        return statement.kind;
      default:
        throw new Untranslatable(`it uses ${statement.kind}`);
    }
  }
}

const indented = (lines: string[]) => lines.map((line) => line && STEP + line);

function wrapped(text: string): string[] {
  const [first = '', ...rest] = text.split('\n');
  return [first, ...indented(rest)];
}
