export { matches, snippetOf, type SnippetPart } from './match.js';
export { parseQuery, type Query } from './query.js';
