import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './paths.js';

/** The contract comes last, so that it wins a name that an element also uses privately. */
const FOLDERS = ['dist/types/elements', 'dist/types/host/contract'];

/** A module may give one of these names to a type of its own, which is never the one meant elsewhere. */
const BUILT_IN = ['Omit', 'Partial', 'Pick', 'Record'];

function nameOf(statement) {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations[0].name.text;
  if (ts.isClassDeclaration(statement)) return statement.name.text.endsWith('Event') ? statement.name.text : undefined;
  return ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement) ? statement.name.text : undefined;
}

function textOf(statement) {
  return statement
    .getFullText()
    .trim()
    .replace(/^(?:export )?(?:declare )?/gm, '')
    .replace(/^ *(?:#private|constructor\([^]*?\));\n/gm, '')
    .replace(/^(?: {4})+/gm, (indent) => indent.slice(indent.length / 2))
    .replace(/\{\n\}/, '{}');
}

/** A union that follows from the features' declarations is shown as its members, in place of all those declarations. */
function shownText(statement, checker) {
  const text = textOf(statement);
  if (!ts.isTypeAliasDeclaration(statement) || !/\bDeclaredFeature\b/.test(statement.type.getText())) return text;
  const type = checker.getTypeAtLocation(statement);
  if (!type.isUnion()) return text;
  const members = type.types.map(({ value }) => `'${value}'`).sort();
  return `${text.slice(0, text.indexOf(' = '))} = ${members.join(' | ')};`;
}

/** By name, the built declaration of each interface, type, constant and event class. */
export function declaredTypes() {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => name.endsWith('.d.ts'))
      .sort()
      .map((name) => join(root, folder, name)),
  );
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const statements = files.flatMap((file) => program.getSourceFile(file).statements);
  const named = statements.filter((statement) => nameOf(statement) && !BUILT_IN.includes(nameOf(statement)));
  return new Map(named.map((statement) => [nameOf(statement), shownText(statement, checker)]));
}
