import type { GenericSchema } from 'valibot';
import { DEFAULT_MAX_BODY_BYTES } from './limits.js';

declare const carried: unique symbol;

/** Carries a type in a declaration, and is nothing at run time. */
export interface TypeOnly<Type> {
  readonly [carried]?: Type;
}

export function typeOnly<Type>(): TypeOnly<Type> {
  return {};
}

export type Carried<Carrier> = Carrier extends TypeOnly<infer Type> ? Type : never;

export type Nothing = Record<string, never>;

/** A route as it is declared. The types of a page's call and of the host's handler both follow from it. */
export interface RouteDeclaration<Method = 'GET' | 'POST', Input = unknown, Checked = unknown, Output = unknown> {
  method: Method;
  schema: GenericSchema<Input, Checked>;
  reply: TypeOnly<Output>;
  maxBodyBytes: number;
}

/** By the path under `API_PATH`. */
export type RouteTable = Record<string, RouteDeclaration>;

/** A route whose input is the query string. */
export function get<Input, Checked, Output extends object>(
  schema: GenericSchema<Input, Checked>,
  reply: TypeOnly<Output>,
): RouteDeclaration<'GET', Input, Checked, Output> {
  return { method: 'GET', schema, reply, maxBodyBytes: 0 };
}

/** A route whose input is a JSON body. */
export function post<Input, Checked, Output extends object>(
  schema: GenericSchema<Input, Checked>,
  reply: TypeOnly<Output>,
  maxBodyBytes = DEFAULT_MAX_BODY_BYTES,
): RouteDeclaration<'POST', Input, Checked, Output> {
  return { method: 'POST', schema, reply, maxBodyBytes };
}

export const nothing = typeOnly<Nothing>();

/** What a page sends to each of a table's routes of one method, and what it gets. */
export type CallsOf<Table, Method> = {
  [Name in keyof Table as Table[Name] extends { method: Method } ? Name : never]: Table[Name] extends RouteDeclaration<
    Method,
    infer Input,
    unknown,
    infer Output
  >
    ? { input: Input; output: Output }
    : never;
};
