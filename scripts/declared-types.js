import { readdirSync, readFileSync } from 'node:fs';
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

/** By name, the built declaration of each interface, type, constant and event class. */
export function declaredTypes() {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => name.endsWith('.d.ts'))
      .sort()
      .map((name) => join(root, folder, name)),
  );
  const statements = files.flatMap(
    (file) => ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true).statements,
  );
  const named = statements.filter((statement) => nameOf(statement) && !BUILT_IN.includes(nameOf(statement)));
  return new Map(named.map((statement) => [nameOf(statement), textOf(statement)]));
}
