import { holdsProse } from '../../contract/reading/fences.js';
import { partOf, splitLabel, type Line } from '../../reading/line.js';
import { linesOf } from '../../reading/lines.js';
import * as phrases from './phrases.js';
import { jsonListAsMarkdown } from './structured.js';

const MAX_LABEL_LENGTH = 60;
const BEFORE_NUMBER = /(?<=[.;] |[。；] ?)(?=[(（]\d[)）]|\d[.)] |\d[、）]|[②-⑨])/;

/** Whether a line only names or introduces what follows it. */
export function isLabel(line: Line, next: Line | undefined): boolean {
  const { text, lead } = line;
  if (phrases.introduces(text)) return true;
  if (phrases.isFinished(text) || text.length > MAX_LABEL_LENGTH) return false;
  const isMarked = (lead !== '' || /^[【[]/.test(text)) && splitLabel(line).rest === '';
  return isMarked || (next?.kind === 'item' && !line.follows && !/[:：]/.test(text));
}

/** Whether a line is under an item: indented, or a bullet that follows a numbered label. */
export function isUnder(line: Line, item: Line): boolean {
  if (line.indent > item.indent + 1) return true;
  const isFlat = item.marker === 'number' && line.marker === 'bullet' && line.indent >= item.indent;
  return isFlat && (!phrases.isFinished(item.text) || phrases.ARGUMENT_FIELD.test(splitLabel(line).label));
}

/** Opens a list that was put in a fence, and parts items that share a line. */
function spread(lines: Line[]): Line[] {
  const first = lines.find(({ kind }) => kind === 'item' || kind === 'row' || kind === 'code');
  const hasRealList = lines.some(({ marker }) => marker === 'bullet' || marker === 'number');
  return lines.flatMap((line): Line[] => {
    // Beside a real list, an emoji only decorates a sentence.
    if (line.kind === 'item' && line.marker === 'emoji' && hasRealList) return [{ ...line, kind: 'text' }];
    if (line === first && line.kind === 'code' && holdsProse(line.language ?? ''))
      return linesOf(line.text).map((inner) => ({ ...inner, row: line.row }));
    const listed = line === first && line.language === 'json' ? jsonListAsMarkdown(line.text) : undefined;
    if (listed !== undefined) return linesOf(listed).map((inner) => ({ ...inner, row: line.row }));
    const [text = '', ...others] =
      line.kind === 'item' && line.marker === 'number' ? line.text.split(BEFORE_NUMBER) : [];
    return others.length > 0 ? [{ ...line, text }, ...others.map((other) => partOf(line, other))] : [line];
  });
}

const nameOf = (label: string): string => label.replace(/[:：]$/, '');

function clausesOf(text: string): string[] {
  return phrases.withoutAsides(text).split(/[,;.] |[，；。—]| (?:and|but) /);
}

/** The lines under one label. */
export interface Group {
  label?: Line;
  lines: Line[];
}

function formOf({ kind, level, lead }: Line): string {
  return kind === 'heading' ? `${level}` : `${lead !== ''}`;
}

/** The first label may be worded in any way, short of saying that what follows is something else. */
function opensFirst({ text }: Line): boolean {
  if (phrases.saysNothing(text)) return false;
  if (phrases.saysNotSavedYet(text)) return true;
  const clauses = clausesOf(text);
  const last = clauses.pop() ?? '';
  if (phrases.speaksOfLeavingOut(last)) return clauses.some(phrases.offers);
  if (phrases.offers(last) || /\bkept\b|保留/i.test(last)) return true;
  return !phrases.isLeftOut(text) && (!phrases.namesOtherMatter(nameOf(last)) || clauses.some(phrases.offers));
}

/** A later one must be like the earlier or say that it offers more: there is no end to the ways of saying "not these". */
function opensMore(label: Line, earlier: Line | undefined): boolean {
  const { text } = label;
  const clauses = clausesOf(text);
  const name = nameOf(clauses.pop() ?? '');
  if (phrases.saysNothing(text) || phrases.isChatter(text) || phrases.isLeftOut(text)) return false;
  if (phrases.speaksOfLeavingOut(name) || phrases.namesOtherMatter(name) || phrases.turnsAway(name)) return false;
  if (phrases.offers(name)) return true;
  const isShort = clauses.length === 0 && name.split(' ').length <= 5 && !/^\P{ASCII}{13}/u.test(name);
  const isAlike = earlier !== undefined && formOf(earlier) === formOf(label) && !isSentence(earlier);
  return isShort && (isAlike || phrases.isOnlyCategory(name));
}

function isSentence({ kind, text, lead }: Line): boolean {
  return kind !== 'heading' && lead === '' && (phrases.offers(text) || text.split(' ').length > 5);
}

function startsGroup(line: Line, next: Line | undefined): boolean {
  if (line.kind === 'heading') return !phrases.isFinished(line.text) || phrases.isChatter(line.text);
  if (line.kind === 'item') return phrases.introduces(line.text) && next?.kind === 'item' && !isUnder(next, line);
  return line.kind === 'text' && isLabel(line, next);
}

/** Whether a sentence after an item belongs to it: as its second half, its body or the reason for it. */
function staysInList(line: Line, item: Line, nextItem: Line | undefined): boolean {
  const countsOn = nextItem?.number !== undefined && nextItem.number - 1 === item.number;
  const isWrapped = line.follows && !phrases.isFinished(item.text);
  const isReason = phrases.ARGUMENT_FIELD.test(splitLabel(line).label);
  const isRemark = phrases.isChatter(line.text) || phrases.saysNothing(line.text) || phrases.isLeftOut(line.text);
  return countsOn || (!isRemark && (isWrapped || isReason || item.text === item.lead));
}

/** Whether a list that follows a sentence gives reasons, choices or what was left out. */
function endsOffer({ text }: Line, hasList: boolean): boolean {
  const last = clausesOf(text).findLast((clause) => clause !== '') ?? '';
  const leavesOut = phrases.speaksOfLeavingOut(last);
  if (phrases.saysNothing(text)) return true;
  if (hasList) return leavesOut || phrases.isChatter(text) || !phrases.offers(last);
  return leavesOut && !phrases.saysNotSavedYet(text) && /following|these|以下|下列|如下/i.test(last);
}

/** Parts the section of candidates at its labels, and keeps the groups that offer some. */
export function offeredGroups(section: Line[]): Group[] {
  const lines = spread(section);
  const items = lines.filter(({ kind }) => kind === 'item');
  const groups: Group[] = [];
  let open: Group | undefined = { lines: [] };
  let item: Line | undefined;
  let itemsSeen = 0;
  let hasList = false;
  let saidNothing = false;
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1];
    const isInItem = item !== undefined && line.kind !== 'heading' && isUnder(line, item);
    if (line.kind === 'item') itemsSeen++;
    saidNothing ||= phrases.saysNothing(line.text);
    if (!isInItem && startsGroup(line, next)) {
      const opens = hasList || saidNothing ? opensMore(line, groups.at(-1)?.label) : opensFirst(line);
      open = opens ? { label: line, lines: [] } : undefined;
      item = undefined;
      continue;
    }
    const isAside = !isInItem && line.kind === 'text' && !(item && staysInList(line, item, items[itemsSeen]));
    const hasOwnList = open?.lines.at(-1) !== undefined && hasList;
    if (isAside && endsOffer(line, hasOwnList)) open = undefined;
    // A heading that is a whole statement is an item, and all up to the next is under it.
    const entry: Line = line.kind === 'heading' ? { ...line, kind: 'item', indent: -2 } : line;
    if (!isInItem && entry.kind === 'item') item = entry;
    if (!open) continue;
    if (open.lines.length === 0) groups.push(open);
    open.lines.push(entry);
    hasList ||= entry.kind === 'item' || entry.kind === 'row';
  }
  return groups;
}
