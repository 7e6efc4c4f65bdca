// What the package promises: the exports of each entry point in package.json, and every declaration that they lead to.
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { ENTRY_POINTS } from './manual.mjs';
import { root } from './shell.mjs';

/** A program of the declaration files that the package would have. They are made in memory, so none is stale. */
function declarationProgram() {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const source = ts.createProgram(fileNames, { ...options, noCheck: true, emitDeclarationOnly: true });
  const files = new Map();
  source.emit(undefined, (file, text) => files.set(resolve(file), text));

  const host = ts.createCompilerHost(options, true);
  const { getSourceFile } = host;
  const isOurs = (file) => resolve(file).startsWith(join(root, 'dist'));
  host.directoryExists = undefined;
  host.fileExists = (file) => (isOurs(file) ? files.has(resolve(file)) : ts.sys.fileExists(file));
  host.readFile = (file) => (isOurs(file) ? files.get(resolve(file)) : ts.sys.readFile(file));
  host.getSourceFile = (file, ...rest) => source.getSourceFile(file) ?? getSourceFile(file, ...rest);
  const roots = ENTRY_POINTS.map(({ file }) => file);
  return { program: ts.createProgram(roots, options, host), isOurs };
}

const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
const isStatement = (node) => ts.isSourceFile(node.parent) || ts.isModuleBlock(node.parent);
const isPrivate = (member) =>
  (member.name && ts.isPrivateIdentifier(member.name)) ||
  (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private && !ts.isConstructorDeclaration(member));

const contains = (node, test) => test(node) || Boolean(ts.forEachChild(node, (child) => contains(child, test)));

/** Such as `(typeof KINDS)[number]`. The constant is no part of the API, so these types are spelled out. */
const isDerived = (node) =>
  ts.isMappedTypeNode(node)
    ? contains(node.type, ts.isTypeQueryNode)
    : (ts.isIndexedAccessTypeNode(node) || ts.isTypeOperatorNode(node)) && contains(node, ts.isTypeQueryNode);

function spellOut(checker, node) {
  // The compiler's order of a union depends on what it has read before.
  const spell = (type) =>
    checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias);
  const sorted = (type) =>
    type.isUnion() && spell(type) !== 'boolean' ? type.types.map(spell).sort().join(' | ') : spell(type);
  const type = checker.getTypeFromTypeNode(node);
  if (!ts.isMappedTypeNode(node)) return sorted(type);
  const members = type.getProperties().map((one) => `    '${one.name}': ${sorted(checker.getTypeOfSymbol(one))};`);
  return `{\n${members.sort().join('\n')}\n}`;
}

function print(checker, statement, removeComments) {
  const visit = (node) => {
    if (ts.isClassElement(node) && isPrivate(node)) return undefined;
    if (isDerived(node)) return ts.factory.createTypeReferenceNode(spellOut(checker, node));
    const isShort = (ts.isTypeLiteralNode(node) || ts.isTupleTypeNode(node)) && !node.getText().includes('/*');
    const shown = ts.visitEachChild(node, visit, undefined);
    const fits = isShort && node.getText().replace(/\s+/g, ' ').length < 80;
    return fits ? ts.setEmitFlags(shown, ts.EmitFlags.SingleLine) : shown;
  };
  return ts
    .createPrinter({ removeComments, newLine: ts.NewLineKind.LineFeed })
    .printNode(ts.EmitHint.Unspecified, visit(statement), statement.getSourceFile())
    .replace(/^(export )?(declare )?/gm, '')
    .replace(/import\("\.[^"]*"\)\./g, '')
    .replace(/"([^"\s]*)"/g, "'$1'")
    .replace(/; \}/g, ' }')
    .replace(/ \{\n\}$/, ' {}')
    .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
}

/**
 * `entries` has each entry point's `items`, and `unexported` what they mention that no entry point exports. An item is
 * `{ name, signature, documented, mentions }`, where `mentions` are other items.
 */
export function readPublicApi() {
  const { program, isOurs } = declarationProgram();
  const checker = program.getTypeChecker();
  const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const items = new Map();

  function itemOf(symbol) {
    const statements = (symbol.declarations ?? [])
      .map(statementOf)
      .filter((node) => node.parent && isStatement(node) && isOurs(node.getSourceFile().fileName));
    if (statements.length === 0) return undefined;
    if (items.has(statements[0])) return items.get(statements[0]);
    const text = (removeComments) =>
      statements.map((statement) => print(checker, statement, removeComments)).join('\n');
    const item = { name: symbol.name, signature: text(true), documented: text(false), mentions: new Set() };
    items.set(statements[0], item);
    const visit = (node) => {
      if (isDerived(node)) return;
      const found = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
      const other = found && itemOf(target(found));
      if (other && other !== item) item.mentions.add(other);
      ts.forEachChild(node, visit);
    };
    statements.forEach(visit);
    return item;
  }

  const byName = (a, b) => a.name.localeCompare(b.name, 'en') || a.signature.localeCompare(b.signature, 'en');
  const entries = ENTRY_POINTS.map(({ name, file }) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    const exported = symbols.map((symbol) => ({ name: symbol.name, item: itemOf(target(symbol)) }));
    return { name, exports: exported.sort((a, b) => a.name.localeCompare(b.name, 'en')) };
  });
  const exported = new Set(entries.flatMap((entry) => entry.exports.map(({ item }) => item)));
  return { entries, unexported: [...items.values()].filter((item) => !exported.has(item)).sort(byName) };
}
