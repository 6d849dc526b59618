import { runApp } from '../kit/client/app';
import { options } from '../kit/client/boot';
import { classic } from './classic';
import { lite } from './lite';
import { shell } from './shell';

runApp(options.signedOut ? lite : { shell, classic, lite }[options.layout]);
