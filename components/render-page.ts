import { type ComponentChild, render } from 'preact';
import { language } from '../lib/i18n';
import './page.css';

export function renderPage(title: string, view: ComponentChild): void {
  document.title = title;
  document.documentElement.lang = language;
  render(view, document.body.appendChild(document.createElement('div')));
}
