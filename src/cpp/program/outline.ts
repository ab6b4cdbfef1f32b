import { type CppType, type Declared, declaredBy, hasSpecifier, writtenType } from "../syntax/declarations.js";
import { nameOf } from "../syntax/forms.js";
import { SCOPE_HEAD } from "../syntax/items.js";
import type { Node, Tree } from "../syntax/tree.js";

/** A function, member or variable that is declared outside any function. */
export interface Entity extends Declared {
  /** The class that it belongs to. */
  readonly owner: string | undefined;
  /** The namespace or class directly around it. */
  readonly enclosing: string;
  /** Whether it is `static` or in an unnamed namespace. */
  readonly isInternal: boolean;
  readonly isPublic: boolean;
}

export interface ClassDefinition {
  readonly name: string;
  readonly node: Node;
  readonly bases: readonly CppType[];
  /** The namespace or class directly around it. */
  readonly enclosing: string;
}

interface Surroundings {
  readonly owner?: string;
  readonly enclosing: string;
  readonly isInternal: boolean;
  readonly isPublic: boolean;
}

interface Item {
  readonly node: Node;
  readonly around: Surroundings;
  isRead: boolean;
}

const CLASS_SPECIFIER = /^(class|struct|union|enum)_specifier$/;
/** A word where a declaration may have its name, or a parenthesis. */
const NAME_OR_PARENTHESIS = /\(\s*\*\s*(\w+)|[()]|\b(\w+)(?=\s*(?:[(;=,[{}]|:(?!:)))/g;

export function classNameOf(specifier: Node): string {
  const name = specifier.child("name");
  if (name) return nameOf(name).node.code;
  return specifier.parent?.type === "type_definition" ? (declaredBy(specifier.parent)[0]?.name ?? "") : "";
}

/** What a file declares outside its functions. A declaration is parsed when its name is first asked for. */
export class Outline {
  private readonly unread = new Map<string, Item[]>();
  /** The names in unread items that define aliases. Most mentions of a type only use it. */
  private readonly aliasNames = new Set<string>();
  private readonly entities = new Map<string, Entity[]>();
  private readonly classes = new Map<string, ClassDefinition>();
  private readonly aliases = new Map<string, CppType>();
  private readonly enumerators = new Map<string, Node>();

  constructor(
    trees: readonly Tree[],
    private readonly namespaces: ReadonlySet<string>,
  ) {
    for (const { root } of trees) this.addAll(root, { enclosing: "", isInternal: false, isPublic: true });
  }

  entitiesNamed(name: string): readonly Entity[] {
    return this.reading(name).entities.get(name) ?? [];
  }

  classNamed(name: string): ClassDefinition | undefined {
    return this.classes.get(name);
  }

  aliasNamed(name: string): CppType | undefined {
    return this.aliasNames.has(name) ? this.reading(name).aliases.get(name) : this.aliases.get(name);
  }

  enumeratorNamed(name: string): Node | undefined {
    return this.enumerators.get(name);
  }

  private reading(name: string): this {
    const items = this.unread.get(name);
    if (!items) return this;
    this.unread.delete(name);
    for (const item of items) {
      if (!item.isRead) for (const node of item.node.children) this.add(node, item.around);
      item.isRead = true;
    }
    // Items are read in the order in which names are asked for, which must not show.
    this.entities.get(name)?.sort((a, b) => a.nameNode.start - b.nameNode.start);
    return this;
  }

  private addAll(scope: Node, outer: Surroundings): void {
    let around = outer;
    for (const node of scope.children) {
      const head = node.type === "item" ? node.tree.outlineOf(node) : "";
      const access = outer.owner && [...head.matchAll(/\b(public|private|protected)\s*:(?!:)/g)].at(-1)?.[1];
      if (access) around = { ...outer, isPublic: access === "public" };
      const opensScope = head
        .split("{")
        .slice(0, -1)
        .some((part) => SCOPE_HEAD.test(part));
      if (node.type !== "item") this.add(node, around);
      else if (opensScope) for (const child of node.children) this.add(child, around);
      else this.postpone({ node, around, isRead: false }, head);
    }
  }

  private postpone(item: Item, head: string): void {
    const isAlias = /\b(typedef|using)\b/.test(head);
    let depth = 0;
    for (const { 0: token, 1: pointer, 2: plain } of head.matchAll(NAME_OR_PARENTHESIS)) {
      const name = depth === 0 ? (pointer ?? plain) : undefined;
      if (name && !this.unread.get(name)?.push(item)) this.unread.set(name, [item]);
      if (name && isAlias) this.aliasNames.add(name);
      if (!plain) depth += token === ")" ? -1 : 1;
    }
  }

  private add(node: Node, around: Surroundings): void {
    const body = node.child("body");
    if (node.type === "namespace_definition" && body) {
      const enclosing = node.child("name")?.code.replace(/.*::/s, "");
      this.addAll(body, enclosing ? { ...around, enclosing } : { ...around, isInternal: true });
    } else if (/^(linkage_specification|declaration_list|template_declaration|ERROR)$/.test(node.type)) {
      this.addAll(node, around);
    } else if (CLASS_SPECIFIER.test(node.type)) {
      if (body) this.addClass(node, body, around);
    } else if (node.type === "alias_declaration") {
      const [name, type] = [node.child("name"), node.child("type")];
      if (name && type) this.aliases.set(name.code, writtenType(type));
    } else {
      const type = node.child("type");
      if (type && CLASS_SPECIFIER.test(type.type)) this.add(type, around);
      for (const declared of declaredBy(node)) this.addDeclared(declared, around);
    }
  }

  private addClass(node: Node, body: Node, around: Surroundings): void {
    const name = classNameOf(node);
    const clause = node.children.find(({ type }) => type === "base_class_clause");
    const bases = clause?.children.filter(({ type }) => type !== "access_specifier").map(writtenType) ?? [];
    if (name) this.classes.set(name, { name, node, bases, enclosing: around.enclosing });
    if (node.type === "enum_specifier") {
      for (const each of body.children) this.enumerators.set(each.child("name")?.code ?? "", each);
    } else {
      const inside = { ...around, owner: name || around.owner, enclosing: name };
      this.addAll(body, { ...inside, isPublic: node.type !== "class_specifier" });
    }
  }

  private addDeclared(declared: Declared, around: Surroundings): void {
    const { name, type, qualifier, declaration } = declared;
    if (declaration.type === "type_definition") {
      if (type.name && (type.name !== name || type.qualifier)) this.aliases.set(name, type);
      return;
    }
    const scope = qualifier.replace(/.*::/, "");
    const owner = scope && !this.namespaces.has(scope) ? scope : around.owner;
    const isInternal = around.isInternal || (!owner && hasSpecifier(declared, "static"));
    const known = this.entities.get(name) ?? [];
    if (known.some(({ nameNode }) => nameNode.start === declared.nameNode.start)) return;
    this.entities.set(name, [
      ...known,
      { ...declared, owner, enclosing: scope || around.enclosing, isInternal, isPublic: around.isPublic },
    ]);
  }
}
