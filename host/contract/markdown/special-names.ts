const OPERATORS = 'add|sub|mul|matmul|truediv|floordiv|div|mod|divmod|pow|[lr]shift|and|x?or';
const PYTHON = [
  `[ri]?(?:${OPERATORS})|eq|ne|lt|le|gt|ge|cmp|neg|pos|abs|invert|round|trunc|floor|ceil`,
  'init|new|del|call|str|repr|unicode|format|bytes|hash|bool|nonzero|int|float|complex|index|sizeof|dir|len|contains',
  'a?iter|a?next|a?enter|a?exit|await|reversed|missing|reduce|copy|deepcopy|replace|fspath|buffer|array|prepare',
  '(?:[gs]et|del)(?:attr|item|state)?|getattribute|getnewargs|delete|(?:instance|subclass)check|subclasshook',
  'main|name|qualname|file|all|dict|doc|class|slots|module|package|path|spec|loader|cached|builtins?|import|future',
  'self|code|func|defaults|kwdefaults|closure|globals|annotations|signature|wrapped|weakref|debug|origin|args',
  'mro|bases?|subclasses|metaclass|abstract(?:methods)?|members|fields|config|root|table(?:name)?|mapper',
  'cause|context|traceback|notes|version|author|license|email|copyright|pycache',
];
const JAVASCRIPT = 'proto|tests?|specs|mocks|snapshots|fixtures|stories|helpers|utils|generated|data|meta|type';
const C = 'attribute|asm|volatile|inline|restrict|typeof|extension|global|device|host|shared|constant|linux|unix';
/** Capitals name a macro, unless they are a word that is shouted. */
const MACRO = '(?!(?:NOTE|WARNING|IMPORTANT|CAUTION|TODO|NOT|NEVER|MUST|ALWAYS|ONLY|BOLD)$)[A-Z][A-Z\\d_]+';

/** Names that stand alone in prose between `__`. Any other needs a sign, such as an extension: `__this__` is bold. */
export const SPECIAL_NAME = new RegExp(`^(?:${[...PYTHON, JAVASCRIPT, C, MACRO].join('|')}|[a-z\\d]+_[a-z\\d_]+)$`);
