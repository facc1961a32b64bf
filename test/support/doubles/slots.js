// DSH 0.2's slots, from docs/subsystems/slots.md@000f8fe and, for late 0.2's lists,
// docs/upgrade-guide/v0.2.3-alpha.2/list-item-roots/guide.md@22cc784. It runs in the browser.
import { createElement as h } from 'react';

const REQUIRED_OPTION = { chain: 'select', list: 'id', keyed: 'key' };

const boxless = (attributes, children) => h('div', { ...attributes, style: { display: 'contents' } }, children);

export function createSlots(kinds, generation, onChange) {
  const all = new Set();
  const listeners = new Set();
  const entries = (name) =>
    [...all]
      .filter((entry) => entry.name === name)
      .sort((a, b) => (a.options.priority ?? 0) - (b.options.priority ?? 0));
  const changed = () => {
    onChange();
    queueMicrotask(() => listeners.forEach((listener) => listener()));
  };

  const service = {
    entries,
    spec: (name) => (name in kinds ? { kind: kinds[name] } : undefined),
    inject: (name, fill) => (name in kinds ? fill() : () => {}),
    subscribe: (_name, listener) => (listeners.add(listener), () => listeners.delete(listener)),
    register({ name, select, locale, children, inject, ...options }, component) {
      if (!(name in kinds)) throw new Error(`slot "${name}" is not declared`);
      if (!{ select, ...options }[REQUIRED_OPTION[kinds[name]]]) throw new Error(`bad options for ${name}`);
      const isSameCell = (other) =>
        ['id', 'key', 'priority'].every((option) => other.options[option] === options[option]);
      if (kinds[name] !== 'chain' && entries(name).some(isSameCell)) throw new Error(`duplicate entry in ${name}`);
      const entry = { name, select, locale, children, inject, options, component };
      all.add(entry);
      changed();
      return () => (all.delete(entry), changed());
    },
  };

  /** Only an entry that declares a slot may render it, only one that names a locale gets `t`, and each gets only what it injects. */
  function show(entry, standard, owner) {
    const renderSlot = entry.children && ((name, props) => render(name, standard, props));
    return h(entry.component, {
      key: entry.options.id,
      ...standard,
      ...entry.inject?.(standard.sessionId),
      ...owner,
      renderSlot,
      t: entry.locale && ((word) => word),
    });
  }

  function render(name, standard, owner = {}, key = undefined) {
    const item = (entry) =>
      generation === 'late'
        ? boxless({ key: entry.options.id, 'data-slot-item': '' }, show(entry, standard, owner))
        : show(entry, standard, owner);
    if (kinds[name] === 'list') return boxless({ 'data-slot': name }, entries(name).map(item));
    const matchOf = (entry) =>
      entry.select ? entry.select(Object.freeze({ ...owner })) : entry.options.key === key || null;
    const winner = entries(name).find((entry) => matchOf(entry) !== null);
    return winner && show(winner, standard, { ...owner, ...(winner.select && { matched: matchOf(winner) }) });
  }

  return { service, render, count: () => all.size };
}
