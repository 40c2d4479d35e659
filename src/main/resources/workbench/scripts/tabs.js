// The tabs of the results. Arrow keys move among them, as a screen reader's user expects.

import { byId } from './dom.js';

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const tabs = [...document.querySelectorAll('[role=tab]')];
const listeners = new Map();
const panelOf = (tab) => tab.getAttribute('aria-controls');

export function showTab(panel) {
  for (const tab of tabs) {
    const chosen = panelOf(tab) === panel;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
    byId(panelOf(tab)).hidden = !chosen;
    listeners.get(panelOf(tab))?.(chosen);
  }
}

/** Also scrolls to it, for a screen too small to show it all along. */
export function revealTab(panel) {
  showTab(panel);
  byId(panel).parentElement.scrollIntoView({ block: 'nearest' });
}

/** For a panel that is kept up to date only while it is shown. The listener is told whether it is. */
export function onTabShown(panel, listener) {
  listeners.set(panel, listener);
}

function choose(tab) {
  tab.focus();
  showTab(panelOf(tab));
}

tabs.forEach((tab, index) => {
  tab.addEventListener('click', () => choose(tab));
  tab.addEventListener('keydown', ({ key }) => {
    if (key in STEPS) {
      choose(tabs.at((index + STEPS[key]) % tabs.length));
    }
  });
});
showTab('node');
