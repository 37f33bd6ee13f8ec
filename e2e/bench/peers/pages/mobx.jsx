import { useCount } from './observed.jsx'
import { render } from './page.jsx'

const Button = () => <button data-count={useCount()}>Connect Wallet</button>

render(<Button />)
