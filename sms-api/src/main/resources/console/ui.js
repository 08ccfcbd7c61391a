// The parts that pages are built from. A string only ever becomes a text node.

import { tone } from './format.js';
import { t, word } from './language.js';

const present = children => children.flat(Infinity).filter(child => child || child === 0);

/** h('a.button', {href}, 'text'). The properties are optional, and children that are null or false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  element.append(...present(children));
  return Object.assign(element, properties);
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));

export function drawing(viewBox, d, className) {
  const [svg, path] = ['svg', 'path'].map(tag => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', viewBox);
  svg.classList.add(className);
  path.setAttribute('d', d);
  svg.append(path);
  return svg;
}

export const icon = d => drawing('0 0 24 24', d, 'icon');

export const badge = (group, code) => h(`span.badge.${tone(code)}`, word(group, code));

export const note = (...children) => h('p.note', children);

export const card = (title, ...children) => h('section.card', title && h('header', [title].flat().map(
  (part, index) => (index === 0 ? h('h2', part) : part))), children);

export const heading = (title, about, ...actions) =>
  h('header.heading', h('div', h('h1', title), about && note(about)), h('div.actions', actions));

export const problem = error => h('div.notice.bad', { role: 'alert' }, h('strong', error.message), ' ', error.detail);

export const facts = pairs =>
  h('dl', pairs.filter(([, value]) => value || value === 0).map(([name, value]) => [h('dt', name), h('dd', value)]));

export const empty = text => h('div.empty', icon('M3 13l3-8h12l3 8v6H3zM3 13h5l1 3h6l1-3h5'), text);

/** Columns are [title, row => content]. At phone width each row becomes a small card. */
export function table(columns, rows, whenEmpty) {
  if (rows.length === 0) return empty(whenEmpty);
  const cell = (row, [title, content]) => {
    const td = h('td', content(row));
    td.dataset.title = title;
    return td;
  };
  return h('table',
    h('thead', h('tr', columns.map(([title]) => h('th', title)))),
    h('tbody', rows.map(row => h('tr', columns.map(column => cell(row, column))))));
}

/** A table that grows. `load(cursor)` gives [rows, next]. */
export async function pagedTable(columns, load, whenEmpty) {
  const box = h('div');
  const rows = [];
  async function grow(cursor) {
    const [page, next] = await load(cursor);
    rows.push(...page);
    fill(box, table(columns, rows, whenEmpty), next && h('div.more', button(t('显示更多', 'Show more'), () => grow(next))));
  }
  await grow();
  return box;
}

export function toast(content) {
  const element = h('div.toast', { role: 'status' }, content);
  document.querySelector('.toast')?.remove();
  document.body.append(element);
  setTimeout(() => element.remove(), 6000);
}

/** Draws the page again from fresh data. */
export const refresh = () => dispatchEvent(new Event('refresh'));

/** Calls `task` after each pause, while `element` is on the page and in sight. */
export function every(millis, element, task) {
  setTimeout(async () => {
    if (!element.isConnected) return;
    if (!document.hidden) await task();
    every(millis, element, task);
  }, millis);
}

/** Keeps a second click from doing it twice. */
async function busy(control, task, onError) {
  control.disabled = true;
  try {
    await task();
  } catch (error) {
    onError(problem(error));
  } finally {
    control.disabled = false;
  }
}

export const button = (label, action, style = 'plain') =>
  h(`button.${style}`, { type: 'button', onclick: event => busy(event.currentTarget, action, toast) }, label);

export const field = (label, control, hint) => h('label.field', h('span', label), control, hint && h('small', hint));

export const input = (name, properties = {}) => h('input', { name, autocomplete: 'off', ...properties });

export const select = (name, options, chosen) =>
  h('select', { name }, options.map(([value, label]) => h('option', { value, selected: value === chosen }, label)));

export const valuesOf = element => Object.fromEntries(new FormData(element));

/** `submit` gets the values by name. What it throws is shown, and what was typed stays. */
export function form(children, label, submit, { style = 'primary', beside } = {}) {
  const errors = h('div.errors');
  const go = h(`button.${style}`, label);
  const element = h('form', children, errors, h('div.actions', beside, go));
  element.onsubmit = event => {
    event.preventDefault();
    fill(errors);
    busy(go, () => submit(valuesOf(element)), shown => fill(errors, shown));
  };
  return element;
}

function dialog(title, content) {
  const element = h('dialog', { onclose: () => element.remove() }, h('h2', title), content(() => element.close()));
  document.body.append(element);
  element.showModal();
}

/** Asks before a change, with fields or without, and then draws the page again. */
export const ask = (title, children, label, submit, style) => dialog(title, close =>
  form(children, label, async values => {
    await submit(values);
    close();
    refresh();
  }, { style, beside: button(t('返回', 'Back'), close) }));

export const tell = (title, ...children) =>
  dialog(title, close => [children, h('div.actions', button(t('完成', 'Done'), close, 'primary'))]);

/** A button for something that cannot be undone. */
export const dangerous = (label, warning, action) =>
  button(label, () => ask(label, h('p', warning), label, action, 'danger'), 'quiet');

export const secret = (label, value) =>
  field(label, h('input.mono', { value, readOnly: true, onfocus: event => event.target.select() }));

export const shownOnce = () =>
  h('div.notice.warn', t('只显示这一次，请现在复制并妥善保存。', 'This is shown only once. Copy it now and keep it safe.'));
