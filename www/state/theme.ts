// Light or dark: the system's choice, until the user makes their own.
import { effect, signal } from '@preact/signals';

const system = matchMedia('(prefers-color-scheme: dark)');

export const dark = signal(system.matches);

system.addEventListener('change', () => {
  dark.value = system.matches;
});
effect(() => {
  document.documentElement.dataset.theme = dark.value ? 'dark' : 'light';
});
