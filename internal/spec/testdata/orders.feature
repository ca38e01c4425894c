Feature: Orders
  Customers order lamps.

  Background:
    Given the shop is open

  @B2 @smoke
  Scenario: Import
    When this is sent to “/import”
      """
      {"qty":  2}
      """
    Then the rows are
      | name | qty |
      | lamp | 2   |
    But no error is shown

  Rule: Quantities
    Background:
      * a lamp is in the basket

    Scenario Outline: Ordering <n>
      When I order <n>
      Then I see "<message>"
      When I reload

      Examples:
        | n | message |
        | 0 | Too few |
        | 1 | Thanks  |
