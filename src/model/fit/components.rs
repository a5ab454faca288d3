//! Strongly connected components, by Tarjan's algorithm.

use crate::network::Rows;

const CLOSED: u32 = u32::MAX;

/// Each component's nodes, and each node's component. No arc leads to a later component.
pub(super) fn components(arcs: &Rows<u32>) -> (Rows<u32>, Vec<u32>) {
    let (mut components, mut of_node) = (Rows::default(), vec![0; arcs.len()]);
    // A node's place on the stack, from 1, and then the lowest place that it reaches. It is 0
    // before the node is seen, and `CLOSED` once the node has left the stack.
    let mut lowest = vec![0; arcs.len()];
    let (mut stack, mut path) = (Vec::new(), Vec::new());
    for root in 0..arcs.len() as u32 {
        let mut next = (lowest[root as usize] == 0).then_some(root);
        loop {
            if let Some(node) = next.take() {
                stack.push(node);
                lowest[node as usize] = stack.len() as u32;
                path.push((node as usize, stack.len(), arcs[node as usize].iter()));
            }
            let Some((node, place, heads)) = path.last_mut() else { break };
            next = heads.copied().find(|&head| lowest[head as usize] == 0);
            if next.is_some() {
                continue;
            }
            let reached = arcs[*node].iter().map(|&head| lowest[head as usize]);
            lowest[*node] = reached.fold(*place as u32, u32::min);
            if lowest[*node] == *place as u32 {
                for &member in &stack[*place - 1..] {
                    of_node[member as usize] = components.len() as u32;
                    lowest[member as usize] = CLOSED;
                }
                components.push(stack.drain(*place - 1..));
            }
            path.pop();
        }
    }
    (components, of_node)
}
