import { createEngine } from '../js/browser.ts';
import { mount } from './shell/App.tsx';

mount(createEngine());
