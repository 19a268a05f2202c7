import { signEveryWay } from './everything.js';

signEveryWay().then((signed) => console.log(JSON.stringify(signed)));
